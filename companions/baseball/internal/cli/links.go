package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"baseball/internal/publish"
	"baseball/internal/publish/s3"
)

func linksCommand() *cobra.Command {
	var (
		date    dayFlag
		expires time.Duration
	)
	cmd := &cobra.Command{
		Use:     "links DEST",
		Short:   "Print a download link for each of a day's reports",
		Long:    "Links prints a presigned link to each report, which needs no credentials. A folder gives file: URLs.",
		Example: "  baseball links s3://stats/baseball | xargs curl --remote-name-all",
		Args:    arguments("DEST"),
	}
	cmd.Flags().Var(&date, "date", "the day, such as 2017-03-01 (default: the latest)")
	cmd.Flags().DurationVar(&expires, "expires", 24*time.Hour, "how long the links work, up to 168h")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		open, err := parseDestination(args[0])
		if err != nil {
			return err
		}
		if expires < time.Second || expires > s3.MaxLifetime {
			return errors.New("--expires takes from 1s to 168h")
		}
		store, err := open(cmd.Context())
		if err != nil {
			return failed(err)
		}
		links, err := publish.Links(cmd.Context(), store, date.day, expires)
		if err != nil {
			return failed(err)
		}
		_, err = fmt.Fprintln(cmd.OutOrStdout(), strings.Join(links, "\n"))
		return failed(err)
	}
	return cmd
}
