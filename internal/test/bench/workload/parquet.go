package workload

import (
	"io"
	"math/rand/v2"
	"time"

	"github.com/parquet-go/parquet-go"
)

// steadyParquet writes the payments of steady as DuckDB would: with Snappy, in groups of 122,880 rows.
func steadyParquet(w io.Writer, r *rand.Rand, rows int) error {
	type payment struct {
		Time   time.Time `parquet:"created_time,timestamp(microsecond)"`
		Target string    `parquet:"target"`
		Actor  string    `parquet:"actor"`
	}
	table := parquet.NewGenericWriter[payment](w,
		parquet.Compression(&parquet.Snappy),
		parquet.MaxRowsPerRowGroup(122_880))
	pick := circles(40_000)
	for i := range rows {
		second := secondOf(r, i, 1000)
		actor, target := pick(r, i)
		_, err := table.Write([]payment{{Time: timeOf(second), Target: name(target), Actor: name(actor)}})
		if err != nil {
			return err
		}
	}
	return table.Close()
}
