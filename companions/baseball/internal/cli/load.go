package cli

import (
	"context"
	"fmt"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"

	"baseball/internal/console"
	"baseball/internal/lahman"
	"baseball/internal/source/folder"
	"baseball/internal/source/mysql"
)

func loadCommand(stderr console.Console) *cobra.Command {
	var replace bool
	cmd := &cobra.Command{
		Use:   "load DIR mysql://USER@HOST[:PORT]/DATABASE",
		Short: "Create the source database from a folder of CSV files",
		Long: `Load creates the database, and in it the seven tables that the reports need, with all their columns.
The tables appear together, or not at all. The password is taken from MYSQL_PWD.

It reads no SQL script. docs/mysql.md shows how to start MySQL, and how to import one.`,
		Example: "  baseball load league mysql://root@127.0.0.1/lahman",
		Args:    arguments("DIR", "a mysql:// address"),
	}
	cmd.Flags().BoolVar(&replace, "replace", false, "overwrite tables that exist")

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		address, err := parseDatabase(args[1])
		if err != nil {
			return err
		}
		rows, err := load(cmd.Context(), stderr, args[0], address, replace)
		if err != nil {
			return failed(err)
		}
		_, err = fmt.Fprintf(cmd.OutOrStdout(), "Loaded %s rows into %s\n", humanize.Comma(rows), address)
		return failed(err)
	}
	return cmd
}

// load returns the number of rows that it loaded.
func load(ctx context.Context, stderr console.Console, dir string, to mysql.Address, replace bool) (int64, error) {
	files, err := console.Step(stderr, "checking the files", func() (*folder.Folder, error) {
		return folder.Open(ctx, dir)
	})
	if err != nil {
		return 0, err
	}

	loader, err := mysql.NewLoader(ctx, to, replace)
	if err != nil {
		return 0, err
	}
	defer loader.Close()
	var total int64
	for _, table := range lahman.Tables {
		rows, err := console.Step(stderr, "loading "+table.Name, func() (int64, error) {
			return loader.Add(ctx, table, files.File(table))
		})
		if err != nil {
			return 0, err
		}
		total += rows
	}
	return total, loader.Commit(ctx)
}
