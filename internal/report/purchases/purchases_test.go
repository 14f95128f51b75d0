package purchases

import (
	"encoding/csv"
	"fmt"
	"math/big"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"paygraph/internal/report"
	"paygraph/internal/test/seeded"
)

const heading = "department_id,number_of_orders,number_of_first_orders,percentage\n"

func feed(text string, add func(*report.Line) error) error {
	for i, line := range strings.Split(text, "\n") {
		if err := add(&report.Line{Number: int64(i + 1), Text: []byte(line)}); err != nil {
			return err
		}
	}
	return nil
}

func run(t rapid.TB, products, orders string) *Report {
	r := New()
	must := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	must(feed(products, r.AddProduct))
	must(r.Products.Check())
	must(feed(orders, r.AddOrder))
	must(r.Orders.Check())
	return r
}

func TestSharesRoundHalfUpAndDepartmentsAreInNumericOrder(t *testing.T) {
	r := run(t, "product_id,department_id\n1,10\n2,9\n3000000,100\n4,5",
		"reordered,product_id\n0,1\n"+strings.Repeat("1,1\n", 7)+"1,2\n0,3000000")
	if got := string(r.CSV()); got != heading+"9,1,0,0.00\n10,8,1,0.13\n100,1,1,1.00\n" {
		t.Errorf("got\n%s", got)
	}
}

func TestAnIDThatIsTooLongIsCalledSo(t *testing.T) {
	r := run(t, "product_id,department_id\n18446744073709551615,7", "product_id,reordered")
	if got := r.Products.Skipped[0].Example; !strings.HasSuffix(got, "of up to 19 digits") {
		t.Errorf("got %q", got)
	}
}

func TestBadRowsAreSkippedAndCounted(t *testing.T) {
	const products = "Products\n;;\nProduct_ID;product_name;department_id\n" +
		"1;Salt;7\n1;Salt;8\n2;\"Open;7\n3;Rolls;Buns;7\n4;Tea;"
	r := run(t, products, "product_id,reordered\n1,0\nproduct_id,reordered\n1.0,1\n1,2\n1\nx,0\n2,0")
	var got []string
	for _, reason := range append(r.Products.Skipped, r.Orders.Skipped...) {
		got = append(got, fmt.Sprint(reason.Name, reason.Lines))
	}
	const want = "product listed in a second department[5], open quote[6], extra cells[7], bad department_id[8], " +
		"bad reordered[5 6], bad product_id[7], unknown product[8]"
	if strings.Join(got, ", ") != want || string(r.CSV()) != heading+"7,2,1,0.50\n" {
		t.Errorf("got %q and\n%s", got, r.CSV())
	}
}

func TestAFileWithoutItsHeaderIsRefusedEarly(t *testing.T) {
	err := feed("id,department_id\n"+strings.Repeat("1,2\n", 2*maxTitles), New().AddProduct)
	if err == nil || err.Error() != "no column is named product_id; line 1 has: id, department_id" {
		t.Errorf("got %v", err)
	}
}

func TestAHeaderInOtherWordsIsNeverPassedOver(t *testing.T) {
	for _, header := range []string{"Product Id,Name,Department Id,Aisle Id", "productId,name,departmentId,aisleId"} {
		r := run(t, header+"\n1,Salt,13,104", "Product-ID,Reordered\n1,0")
		if got := string(r.CSV()); got != heading+"13,1,1,1.00\n" {
			t.Errorf("%s: got\n%s", header, got)
		}
	}
	err := feed("Products\nsku,name,dept,aisle\n"+strings.Repeat("1,Salt,13,104\n", 2*maxTitles), New().AddProduct)
	if err == nil || !strings.Contains(err.Error(), "line 2 has: sku, name, dept, aisle") {
		t.Errorf("got %v", err)
	}
}

// sheet returns some rows as a table, with one of the usual delimiters.
func sheet(t *rapid.T, rows [][]string) string {
	var b strings.Builder
	w := csv.NewWriter(&b)
	w.Comma = rapid.SampledFrom([]rune(",;\t")).Draw(t, "delimiter")
	if err := w.WriteAll(rows); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestTheReportAgreesWithAPlainJoin(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		departments := rapid.SliceOfN(rapid.IntRange(0, 11), 1, 20).Draw(t, "department of each product")
		products := [][]string{{"product_id", "product_name", "aisle_id", "department_id"}}
		for id, department := range departments {
			name := rapid.StringMatching(`[a,;"\\ é]{0,6}`).Draw(t, "name")
			products = append(products, []string{fmt.Sprint(id), name, "1", fmt.Sprint(department)})
		}
		orders := [][]string{{"order_id", "product_id", "add_to_cart_order", "reordered"}}
		var all, first [12]int64
		for range rapid.IntRange(0, 200).Draw(t, "orders") {
			id := rapid.IntRange(0, 20).Draw(t, "product")
			reordered := rapid.Int64Range(0, 1).Draw(t, "reordered")
			orders = append(orders, []string{"1", fmt.Sprint(id), "1", fmt.Sprint(reordered)})
			if id < len(departments) {
				all[departments[id]]++
				first[departments[id]] += 1 - reordered
			}
		}
		want := []byte(heading)
		for d := range all {
			if all[d] > 0 {
				share := big.NewRat(first[d], all[d]).FloatString(2)
				want = fmt.Appendf(want, "%d,%d,%d,%s\n", d, all[d], first[d], share)
			}
		}
		if got := string(run(t, sheet(t, products), sheet(t, orders)).CSV()); got != string(want) {
			t.Fatalf("got\n%swant\n%s", got, want)
		}
	})
}

func TestProductsWithoutAHeaderAndWithANameOfTwoLines(t *testing.T) {
	const products = "1,Salt,104,13\n2,\"Rolls,\nsix\",94,7\n3,\"Tea,94,7\n4,Jam,94,7"
	r := run(t, products, "product_id,reordered\n1,0\n2,1\n4,0")
	if got := string(r.CSV()); got != heading+"7,2,1,0.50\n13,1,1,1.00\n" {
		t.Errorf("got\n%s", got)
	}
	if skipped := r.Products.Skipped; skipped.Total() != 1 || skipped[0].Lines[0] != 4 {
		t.Errorf("skipped %+v", skipped)
	}
	if err := feed(strings.Repeat("1,2,1,0\n", 2*maxTitles), New().AddProduct); err == nil {
		t.Error("order lines without a header passed for products")
	}
}
