package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/decode/times"
	"paygraph/internal/viewer/socket"
	"paygraph/ui"
)

func attachCommand() *cobra.Command {
	var mouse bool
	cmd := &cobra.Command{
		Use:   "attach SOCKET",
		Short: "Show the dashboard of a run that has --listen",
		Long: "Attach is the whole dashboard of another paygraph, which it cannot change. It reconnects\n" +
			"when that is restarted.",
		Example: "  paygraph attach /run/paygraph/socket",
		Args:    files(1, 1, "one socket"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := needTerminal("explain and export take a socket too"); err != nil {
				return err
			}
			run, err := socket.Dial(cmd.Context(), args[0], buildVersion())
			if err != nil {
				return failed(err)
			}
			return failed(ui.Run(cmd.Context(), run, screenOptions(mouse, times.Options{})))
		},
	}
	group(cmd, "Dashboard", func(set *pflag.FlagSet) { addMouseFlag(set, &mouse) })
	return cmd
}
