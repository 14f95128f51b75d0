package cli

import (
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/sync/errgroup"

	"friends/internal/rules"
)

func demoCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "demo",
		Short: "Generate, load, serve and ask, in a temporary folder",
		Args:  cobra.NoArgs,
		RunE:  demo,
	}
}

// demo runs the real commands, and shows each as a person would type it.
func demo(cmd *cobra.Command, _ []string) (err error) {
	folder, err := os.MkdirTemp("", "friends-demo-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	db := filepath.Join(folder, "friends.db")
	people := filepath.Join(folder, peopleFile)
	meetings := filepath.Join(folder, meetingsFile)

	if err := demoStep(cmd, generateCommand(), "--users", "300", "--days", "28", "--out", folder); err != nil {
		return err
	}
	if err := demoStep(cmd, loadCommand(), "--store", db, "--people", people, meetings); err != nil {
		return err
	}
	// User 1 has a sweetheart, 3 a housemate, and 6 only colleagues and friends.
	return demoAnswers(cmd, db, "1", "3", "6")
}

func demoStep(cmd, step *cobra.Command, args ...string) error {
	cmd.PrintErrln("$ friends", step.Name(), strings.Join(args, " "))
	step.SetArgs(args)
	step.SetErr(cmd.ErrOrStderr())
	step.SilenceErrors, step.SilenceUsage = true, true
	return step.ExecuteContext(cmd.Context())
}

// demoAnswers serves a store on a free port, for as long as it takes to ask about some users.
func demoAnswers(cmd *cobra.Command, db string, users ...string) error {
	ctx, stopServing := context.WithCancel(cmd.Context())
	defer stopServing()
	var asking errgroup.Group

	serve := serveFlags{
		stores:  storeFlags{store: db},
		listen:  "127.0.0.1:0",
		radius:  rules.DefaultRadius,
		timeout: time.Minute,
	}
	cmd.PrintErrln("$ friends serve --store", db, "--listen", serve.listen, "&")
	err := serve.run(ctx, newLog(cmd), func(address net.Addr) {
		ask := askFlags{server: address.String(), timeout: time.Minute}
		cmd.PrintErrln("$ friends ask --server", ask.server, strings.Join(users, " "))
		asking.Go(func() error {
			defer stopServing()
			return ask.run(ctx, cmd.OutOrStdout(), users)
		})
	})
	return errors.Join(err, asking.Wait())
}
