package engine_test

import (
	"fmt"
	"log"
	"time"

	"paygraph/engine"
)

func Example() {
	graph, err := engine.New(engine.Rules{Window: time.Minute})
	if err != nil {
		log.Fatal(err)
	}
	start := engine.Time(time.Date(2016, 4, 7, 3, 33, 0, 0, time.UTC).Unix())
	for _, p := range []engine.Payment{
		{Time: start, Actor: "Ana", Target: "Bo"},
		{Time: start + 10, Actor: "Bo", Target: "Cy"},
		{Time: start + 20, Actor: "Cy", Target: "Ana"},
		{Time: start + 30, Actor: "Cy", Target: "Bo"},
		{Time: start + 60, Actor: "Dee", Target: "Ana"}, // evicts the first
		{Time: start, Actor: "Eli", Target: "Fay"},
	} {
		result, err := graph.Add(p)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(result.Median, result.Outcome)
	}
	fmt.Printf("%+v\n", graph.Snapshot().Histogram)
	// Output:
	// 1.00 new edge
	// 1.00 new edge
	// 2.00 new edge
	// 2.00 repeat
	// 1.50 new edge
	// 1.50 late
	// [{Degree:1 Users:2} {Degree:2 Users:2}]
}
