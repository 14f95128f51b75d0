package cli

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/text/encoding"

	"paygraph/internal/cli/console"
	"paygraph/internal/decode/lines"
	"paygraph/internal/output"
	"paygraph/internal/report"
	"paygraph/internal/source"
	"paygraph/internal/source/file"
	"paygraph/internal/text"
	"paygraph/internal/text/tally"
)

func reportCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "report", Short: "Batch reports: repeat donors, first-time purchases"}
	cmd.AddCommand(donorsCommand(), purchasesCommand())
	return cmd
}

// reportFlags are what the two reports have in common.
type reportFlags struct {
	path  string
	quiet bool

	members      []string // one for each input, or fewer
	encodingName string
	encoding     encoding.Encoding
}

func (r *reportFlags) addTo(cmd *cobra.Command) {
	group(cmd, "Input", func(set *pflag.FlagSet) {
		set.StringArrayVar(&r.members, "member", nil,
			"the `name` of the file to read in an archive; repeat it for the second input")
		set.StringVar(&r.encodingName, "encoding", "", "the `name` of the text's encoding, such as windows-1252")
	})
	group(cmd, "Output", func(set *pflag.FlagSet) {
		set.StringVarP(&r.path, "output", "o", output.Stdout, "write the report to this `file`")
		set.BoolVarP(&r.quiet, "quiet", "q", false, "no summary and no progress bar")
	})
}

// check refuses arguments that no files could satisfy.
func (r *reportFlags) check(inputs []string) error {
	if r.path == "" {
		return errors.New("--output is empty")
	}
	if len(inputs) == 2 && inputs[0] == file.Stdin && inputs[1] == file.Stdin {
		return errors.New("only one of the files can be standard input")
	}
	if len(r.members) > len(inputs) {
		return errors.New("--member is given more often than there are inputs")
	}
	var err error
	r.encoding, err = lines.Encoding(r.encodingName)
	return err
}

func (r *reportFlags) create(inputs []string) (*output.File, error) {
	var roles []output.Role
	for _, path := range inputs {
		roles = append(roles, output.Role{Name: "an input", Path: path})
	}
	if err := output.Distinct(roles, []output.Role{{Name: "the output", Path: r.path}}); err != nil {
		return nil, err
	}
	return output.Replace(r.path)
}

// inputs returns the files that args[i] stands for, in the order of their names.
func (r *reportFlags) inputs(ctx context.Context, args []string, i int) ([]source.Input, error) {
	o := file.Options{Encoded: r.encodingName != ""}
	// If only one of two inputs is an archive, a lone --member is for that.
	member := i
	if len(r.members) == 1 && len(args) == 2 && !isArchive(args[0]) {
		member--
	}
	if member >= 0 && member < len(r.members) {
		o.Member = r.members[member]
	}
	if !file.IsMany(args[i]) {
		return []source.Input{file.New(args[i], o)}, nil
	}
	// A folder may also hold the output or the other argument, which are not part of this input.
	other := args[len(args)-1-i]
	leaveOut := func(path string) bool {
		return path == filepath.Clean(r.path) || path == filepath.Clean(other)
	}
	return file.NewCatalog(args[i:i+1], o, leaveOut).More(ctx)
}

func isArchive(path string) bool {
	packings := file.ContentsOf(path, file.Options{}).Packings
	return slices.Contains(packings, "zip") || slices.Contains(packings, "tar")
}

// A reading says what to do with the files of one argument.
type reading struct {
	arg      int  // its index
	withBar  bool // show progress, unless the report is quiet
	eachLine func(*report.Line) error

	// afterFile, if it is set, gets the error that ended each file, or nil, and returns the one to report.
	afterFile func(source.Input, error) error
}

// stream reads the files of an argument once.
func (r *reportFlags) stream(ctx context.Context, args []string, how reading) error {
	inputs, err := r.inputs(ctx, args, how.arg)
	if err != nil {
		return err
	}
	var meter meter
	if how.withBar && !r.quiet {
		hide := meter.show()
		defer hide()
	}
	for _, input := range inputs {
		named := func(line *report.Line) error {
			if len(inputs) > 1 {
				line.File = input.Name()
			}
			return how.eachLine(line)
		}
		err := report.EachLine(ctx, input, r.encoding, meter.set, named)
		if how.afterFile != nil {
			err = how.afterFile(input, err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// summarise accounts for the records of one file, and fails if all of them were skipped.
func (r *reportFlags) summarise(path string, counted int64, outcome string, skipped tally.Tally) error {
	if !r.quiet {
		records := text.Count(counted+skipped.Total(), "record")
		head := fmt.Sprintf("paygraph: %s: %s: %s, %s skipped",
			file.Name(path), records, outcome, text.Number(skipped.Total()))
		console.Print(append([]string{head}, skipped.Rows()...)...)
	}
	if counted == 0 && len(skipped) > 0 {
		return fmt.Errorf("no valid record in %s; the commonest reason is %s", file.Name(path), skipped.Ranked()[0])
	}
	return nil
}
