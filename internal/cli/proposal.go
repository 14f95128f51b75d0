package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/inspect"
	"paygraph/internal/source/file/packed"
	"paygraph/internal/viewer/explain"
	"paygraph/internal/viewer/socket"
)

// failedToRead is [failed] for a command that reads a feed, and adds any proposal.
func failedToRead(cmd *cobra.Command, c *run.Config, err error) error {
	return failed(withProposal(cmd.Context(), err, c, cmd.Flags()))
}

// withProposal adds the command that inspect proposes to an error which other flags may mend: a feed has no valid
// payment, or lacks a column. It returns any other error as it is.
func withProposal(ctx context.Context, err error, c *run.Config, flags *pflag.FlagSet) error {
	flagsMayBeWrong := errors.Is(err, explain.ErrNoPayment) || errors.Is(err, packed.ErrNoColumn)
	if !flagsMayBeWrong || socket.Is(c.Inputs[0]) {
		return err
	}
	if c.HasPipe() {
		return fmt.Errorf("%w; paygraph inspect - proposes the flags", err)
	}
	// The flags that were given have just failed, so if they are of no use it tries with fewer.
	given := givenFor(c, flags)
	bare := inspect.Settings{
		Args:   given.Args,
		Access: given.Access,
		Member: given.Member,
		Decode: decode.Options{Encoding: given.Decode.Encoding},
		Rules:  given.Rules,
		Names:  given.Names,
	}
	for _, settings := range []inspect.Settings{given, bare} {
		report, inspectErr := inspectInputs(ctx, *c, settings)
		if inspectErr != nil || report.Problem != "" {
			continue
		}
		caveat := ""
		if len(report.Questions) > 0 {
			caveat = ", with assumptions that it explains"
		}
		return fmt.Errorf("%w; paygraph inspect proposes%s: %s", err, caveat, report.Command())
	}
	return err
}
