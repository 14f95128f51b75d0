package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"friends/internal/client"
)

// tokenVariable holds the token, since a flag would show it to everyone on the machine.
const tokenVariable = "FRIENDS_TOKEN"

type askFlags struct {
	server, ca, token string
	tls, json         bool
	at                timeFlag
	timeout           time.Duration
}

func askCommand() *cobra.Command {
	var f askFlags
	cmd := &cobra.Command{
		Use:   "ask USER...",
		Short: "Ask a server who some users' friends are to them",
		Long: "Ask a server who some users' friends are to them.\n" +
			"If it wants a token, put one in $" + tokenVariable + ".",
		Example: "  friends ask 1 2\n  friends ask --json --at 2017-11-20T00:00:00Z 1",
		Args:    cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			f.token = strings.TrimSpace(os.Getenv(tokenVariable))
			return f.run(cmd.Context(), cmd.OutOrStdout(), args)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.server, "server", defaultServer, "the server's `HOST:PORT`")
	flags.Var(&f.at, "at", "the moment at which the week ends (default: now)")
	flags.BoolVar(&f.json, "json", false, "print a line of JSON for each user")
	flags.BoolVar(&f.tls, "tls", false, "connect with TLS")
	flags.StringVar(&f.ca, "ca", "", "connect with TLS, and trust only the certificates in this `FILE`")
	flags.DurationVar(&f.timeout, "timeout", 10*time.Second, "the longest to wait for each user's answers")
	return cmd
}

func (f *askFlags) run(ctx context.Context, out io.Writer, args []string) (err error) {
	users, err := parseUsers(args)
	if err != nil {
		return err
	}
	if f.timeout <= 0 {
		return usagef("--timeout must be above 0")
	}
	c, err := f.connect()
	if err != nil {
		return err
	}
	defer closeInto(&err, c)
	write := client.Reply.WriteText
	if f.json {
		write = client.Reply.WriteJSON
	}

	var unknown []string
	for i, user := range users {
		ctx, cancel := context.WithTimeout(ctx, f.timeout)
		reply, err := c.Ask(ctx, user, f.at.time)
		cancel()
		switch failure := status.Convert(err); failure.Code() {
		case codes.OK:
			if err := write(reply, out); err != nil {
				return err
			}
		case codes.NotFound:
			unknown = append(unknown, args[i])
		default:
			return fmt.Errorf("ask %s about user %d: %s: %q", f.server, user, failure.Code(), failure.Message())
		}
	}
	if len(unknown) > 0 {
		return fmt.Errorf("%s: no such user: %s", codes.NotFound, strings.Join(unknown, ", "))
	}
	return nil
}

func (f *askFlags) connect() (*client.Client, error) {
	config, err := credentialFlags{tls: f.tls, ca: f.ca}.tlsConfig()
	if err != nil {
		return nil, err
	}
	c, err := client.New(f.server, client.Credentials{TLS: config, Token: f.token})
	if errors.Is(err, client.ErrTokenInClear) {
		return nil, usagef("%w: add --tls or --ca, or unset $%s", err, tokenVariable)
	}
	return c, err
}
