package parquet_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strings"
	"testing"

	pq "github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/shopspring/decimal"
	"pgregory.net/rapid"

	"paygraph/internal/source/file/packed/parquet"
	"paygraph/internal/test/seeded"
)

func read(file []byte, o parquet.Options) (string, error) {
	rows, err := parquet.Open(bytes.NewReader(file), int64(len(file)), o)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(io.LimitReader(rows, 4<<20))
	return string(text), err
}

// textOf returns the JSON for a value, by way of a file with one column.
func textOf(t rapid.TB, column pq.Node, v pq.Value) string {
	var file bytes.Buffer
	w := pq.NewWriter(&file, pq.NewSchema("row", pq.Group{"v": column}))
	_, err := w.WriteRows([]pq.Row{{v.Level(0, 0, 0)}})
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	text, err := read(file.Bytes(), parquet.Options{All: true})
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(strings.TrimPrefix(text, `{"v":`), "}\n")
}

func TestValues(t *testing.T) {
	const second = 1709632800
	for _, c := range []struct {
		column pq.Node
		value  pq.Value
		want   string
	}{
		{pq.Timestamp(pq.Millisecond), pq.Int64Value(second*1e3 + 999), `"2024-03-05T10:00:00Z"`},
		{pq.Timestamp(pq.Microsecond), pq.Int64Value(-1), `"1969-12-31T23:59:59Z"`},
		{pq.TimestampAdjusted(pq.Nanosecond, false), pq.Int64Value(second * 1e9), `"2024-03-05T10:00:00"`},
		{pq.Leaf(pq.Int96Type), pq.Int96Value(deprecated.Int96{3e9, 0, 2460375}), `"2024-03-05T00:00:03Z"`},
		{pq.Date(), pq.Int32Value(19787), `"2024-03-05"`},
		{pq.Time(pq.Millisecond), pq.Int32Value(61_000), `"00:01:01"`},
		{pq.Decimal(3, 9, pq.Int32Type), pq.Int32Value(-5), "-0.005"},
		{pq.Decimal(0, 18, pq.Int64Type), pq.Int64Value(0), "0"},
		{pq.Uint(64), pq.Int64Value(-1), "18446744073709551615"},
		{pq.Uint(32), pq.Int32Value(-1), "4294967295"},
		{pq.Leaf(pq.FloatType), pq.FloatValue(19.99), "19.99"},
		{pq.Leaf(pq.DoubleType), pq.DoubleValue(1e21), "1000000000000000000000"},
		{pq.Leaf(pq.DoubleType), pq.DoubleValue(math.NaN()), "null"},
		{pq.Optional(pq.String()), pq.NullValue(), "null"},
		{pq.String(), pq.ValueOf("a\n\"é"), `"a\n\"é"`},
		{pq.Leaf(pq.ByteArrayType), pq.ValueOf("Ana"), `"Ana"`},
		{pq.Leaf(pq.ByteArrayType), pq.ValueOf("\xab\x12"), `"0xab12"`},
		{pq.UUID(), pq.FixedLenByteArrayValue([]byte("0123456789abcdef")), `"30313233-3435-3637-3839-616263646566"`},
	} {
		if got := textOf(t, c.column, c.value); got != c.want {
			t.Errorf("%v: got %s, want %s", c.column.Type(), got, c.want)
		}
	}
}

func TestDecimalsAreExact(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		size := rapid.IntRange(1, 16).Draw(t, "bytes")
		raw := rapid.SliceOfN(rapid.SampledFrom([]byte{0, 1, 0x7f, 0x80, 0xff}), size, size).Draw(t, "value")
		scale := rapid.IntRange(0, 2*size).Draw(t, "scale")
		n := new(big.Int).SetBytes(raw)
		if raw[0] >= 0x80 {
			n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*size)))
		}
		want := decimal.NewFromBigInt(n, int32(-scale)).StringFixed(int32(scale))
		column := pq.Decimal(scale, 2*size, pq.FixedLenByteArrayType(size))
		if got := textOf(t, column, pq.FixedLenByteArrayValue(raw)); got != want {
			t.Fatalf("got %s, want %s", got, want)
		}
	})
}

type party struct {
	Name string  `json:"name" parquet:"name"`
	Bank *string `json:"bank" parquet:"bank"`
}

type leg struct {
	To   *party  `json:"to"   parquet:"to"`
	Fees []int64 `json:"fees" parquet:"fees"`
}

type payment struct {
	From *party           `json:"from" parquet:"from"`
	Legs []leg            `json:"legs" parquet:"legs,list"`
	Tags map[string]int64 `json:"tags" parquet:"tags"`
}

func fileOf[T any](t rapid.TB, rows []T, options ...pq.WriterOption) []byte {
	var file bytes.Buffer
	if err := pq.Write(&file, rows, options...); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestNestedRowsAreThoseOfEncodingJSON(t *testing.T) {
	word := rapid.StringMatching("[a-z]{1,3}")
	parties := rapid.Ptr(rapid.Custom(func(t *rapid.T) party {
		return party{word.Draw(t, "name"), rapid.Ptr(word, true).Draw(t, "bank")}
	}), true)
	legs := rapid.Custom(func(t *rapid.T) leg {
		return leg{parties.Draw(t, "to"), rapid.SliceOfN(rapid.Int64(), 0, 3).Draw(t, "fees")}
	})
	payments := rapid.Custom(func(t *rapid.T) payment {
		tags := rapid.MapOfN(word, rapid.Int64(), 0, 1).Draw(t, "tags")
		return payment{parties.Draw(t, "from"), rapid.SliceOfN(legs, 0, 3).Draw(t, "legs"), tags}
	})
	seeded.Check(t, func(t *rapid.T) {
		rows := rapid.SliceOfN(payments, 0, 20).Draw(t, "rows")
		var want strings.Builder
		for _, row := range rows {
			if err := json.NewEncoder(&want).Encode(row); err != nil {
				t.Fatal(err)
			}
		}
		got, err := read(fileOf(t, rows, pq.MaxRowsPerRowGroup(7), pq.PageBufferSize(32)), parquet.Options{All: true})
		if got != want.String() || err != nil {
			t.Fatalf("got %v and\n%swant\n%s", err, got, &want)
		}
	})
}

var one = []payment{{From: &party{Name: "Ana"}, Legs: []leg{{To: &party{Name: "Bo"}, Fees: []int64{1}}}}}

func TestReadingGoesOnAfterThePagesWereReleased(t *testing.T) {
	rows := make([]leg, 40_000)
	var want strings.Builder
	for i := range rows {
		rows[i].Fees = []int64{int64(i), 1}
		fmt.Fprintf(&want, `{"to":null,"fees":[%d,1]}`+"\n", i)
	}
	if got, err := read(fileOf(t, rows), parquet.Options{All: true}); got != want.String() {
		t.Errorf("got %d bytes and %v, want %d", len(got), err, want.Len())
	}
}

func TestOnlyTheColumnsInUseAreRead(t *testing.T) {
	file := fileOf(t, one)
	got, err := read(file, parquet.Options{Needed: []string{"FROM.name", "legs.0.to.name"}, Optional: []string{"unit"}})
	if got != `{"from":{"name":"Ana"},"legs":[{"to":{"name":"Bo"}}]}`+"\n" {
		t.Errorf("got %s, %v", got, err)
	}
	_, err = read(file, parquet.Options{Needed: []string{"from.name", "fromage"}})
	const want = `no column is named "fromage"; it has: from.name, from.bank, legs.0.to.name, legs.0.to.bank, ` +
		"legs.0.fees.0, tags.KEY"
	if !errors.Is(err, parquet.ErrNoColumn) || err.Error() != want {
		t.Errorf("got %v", err)
	}
}

func TestABulkyColumnIsReadOnlyIfItIsNeeded(t *testing.T) {
	type receipt struct{ ID, Scan string }
	got, err := read(fileOf(t, []receipt{{"1", strings.Repeat("x", 1<<20)}}), parquet.Options{All: true})
	if got != `{"ID":"1"}`+"\n" {
		t.Errorf("got %.40s, %v", got, err)
	}
}

func TestADamagedPageIsAnError(t *testing.T) {
	file := bytes.ReplaceAll(fileOf(t, one), []byte("Ana"), []byte("Eve"))
	if got, err := read(file, parquet.Options{All: true}); err == nil || !strings.Contains(err.Error(), "damaged") {
		t.Errorf("got %s, %v", got, err)
	}
}

// Any file gives an error, or lines of JSON.
func FuzzFile(f *testing.F) {
	f.Add(fileOf(f, one))
	f.Fuzz(func(t *testing.T, file []byte) {
		got, _ := read(file, parquet.Options{All: true})
		for line := range strings.Lines(got) {
			if strings.HasSuffix(line, "\n") && !json.Valid([]byte(line)) {
				t.Errorf("got %s", line)
			}
		}
	})
}
