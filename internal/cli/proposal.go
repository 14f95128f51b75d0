package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/pflag"

	"paygraph/internal/cli/run"
	"paygraph/internal/decode"
	"paygraph/internal/inspect"
	"paygraph/internal/source/file/packed"
)

// withProposalForColumns is [withProposal] if a file lacks a column. It returns any other error as it is.
func withProposalForColumns(ctx context.Context, err error, c *run.Config, flags *pflag.FlagSet) error {
	if errors.Is(err, packed.ErrNoColumn) {
		return withProposal(ctx, err, c, flags)
	}
	return err
}

// withProposal adds the command that inspect proposes to the error of a run that found no payment.
// It returns nil for nil.
func withProposal(ctx context.Context, err error, c *run.Config, flags *pflag.FlagSet) error {
	if err == nil {
		return nil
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
