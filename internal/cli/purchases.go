package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"paygraph/internal/report"
	"paygraph/internal/report/purchases"
	"paygraph/internal/source"
	"paygraph/internal/text"
)

type purchasesReport struct{ reportFlags }

func purchasesCommand() *cobra.Command {
	var r purchasesReport
	cmd := &cobra.Command{
		Use:   "purchases ORDER-LINES PRODUCTS",
		Short: "Orders and first orders by department",
		Long: "Purchases joins order lines to products, and writes for each department its orders, its\n" +
			"first orders, and their share.",
		Example: "  paygraph report purchases order_products.csv products.csv -o report.csv",
		Args:    files(2, 2, "two files, the order lines and the products"),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := r.check(args); err != nil {
				return err
			}
			return failed(r.run(cmd.Context(), args))
		},
	}
	r.addTo(cmd)
	return cmd
}

func (r *purchasesReport) run(ctx context.Context, paths []string) error {
	out, err := r.create(paths)
	if err != nil {
		return err
	}
	defer out.Abandon()

	join := purchases.New()
	products := sheetInput{arg: 1, noun: "product", sheet: &join.Products, add: join.AddProduct}
	orders := sheetInput{arg: 0, noun: "order line", sheet: &join.Orders, add: join.AddOrder}
	if err := r.read(ctx, paths, products); err != nil {
		return err
	}
	if err := r.summariseSheet(paths, products); err != nil {
		return err
	}
	if err := r.read(ctx, paths, orders); err != nil {
		return err
	}
	out.Put(join.CSV())
	if err := out.Commit(); err != nil {
		return err
	}
	return r.summariseSheet(paths, orders)
}

// A sheetInput is one of the report's two inputs.
type sheetInput struct {
	arg   int    // its index among the arguments
	noun  string // what each of its rows is
	sheet *purchases.Sheet
	add   func(*report.Line) error
}

func (r *purchasesReport) read(ctx context.Context, paths []string, in sheetInput) error {
	var noHeader error
	addLine := func(line *report.Line) error {
		noHeader = in.add(line)
		return noHeader
	}
	checkHeader := func(input source.Input, err error) error {
		if err == nil {
			noHeader = in.sheet.Check()
		}
		if noHeader != nil {
			return fmt.Errorf("cannot read %ss from %s: %w", in.noun, input.Name(), noHeader)
		}
		return err
	}
	return r.stream(ctx, paths, reading{arg: in.arg, withBar: true, eachLine: addLine, afterFile: checkHeader})
}

func (r *purchasesReport) summariseSheet(paths []string, in sheetInput) error {
	return r.summarise(paths[in.arg], in.sheet.Rows, text.Count(in.sheet.Rows, in.noun), in.sheet.Skipped)
}
