package cli

import (
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"friends/internal/token"
)

func tokenCommand() *cobra.Command {
	var keyFile string
	var lifetime time.Duration
	cmd := &cobra.Command{
		Use:   "token --key FILE USER",
		Short: "Sign a token with which a user can ask about themselves",
		Example: "  openssl genpkey -algorithm ed25519 -out token.key\n" +
			"  export " + tokenVariable + "=$(friends token --key token.key 1)",
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			users, err := parseUsers(args)
			if err != nil {
				return err
			}
			if lifetime <= 0 {
				return usagef("--lifetime must be above 0")
			}
			signed, err := parseFile(keyFile, func(key []byte) (string, error) {
				return token.Sign(key, users[0], time.Now().Add(lifetime))
			})
			if err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), signed)
			return err
		},
	}
	cmd.Flags().StringVar(&keyFile, "key", "", "the `FILE` with the Ed25519 private key, in PEM")
	cmd.Flags().DurationVar(&lifetime, "lifetime", time.Hour, "how long the token is good for")
	cmd.MarkFlagsOneRequired("key")
	return cmd
}
