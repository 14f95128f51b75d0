//go:build unix

// Bench times paygraph beside a plain Go baseline, wc -l and any other programs, in turns on the
// same input, and prints a table. It fails if paygraph's output differs from the baseline's.
//
//	go run ./internal/test/bench [-rounds N] [-scale X] [-with 'NAME=COMMAND']... [WORKLOAD...|all]
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"paygraph/internal/test/bench/workload"
)

type bench struct {
	dir      string
	rounds   int
	scale    float64
	baseline bool
	limit    time.Duration
	others   []program
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.IntVar(&b.rounds, "rounds", 3, "how often to run each program; the table has the medians")
	flag.Float64Var(&b.scale, "scale", 1, "multiply each workload's lines by this")
	flag.BoolVar(&b.baseline, "baseline", true, "run the baseline too, where it knows the input")
	flag.DurationVar(&b.limit, "limit", 2*time.Minute, "give up on a program after this long")
	flag.Func("with", "time `NAME=COMMAND` too: a shell command from $IN (and $BESIDE) to $OUT", b.addOther)
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) addOther(nameAndCommand string) error {
	name, command, ok := strings.Cut(nameAndCommand, "=")
	if !ok {
		return errors.New(`write it as in 'theirs=./median "$IN" "$OUT"'`)
	}
	b.others = append(b.others, program{name: name, command: command})
	return nil
}

func choose(names []string) (chosen []workload.Workload, err error) {
	switch {
	case len(names) == 0:
		return workload.All[:5], nil
	case slices.Contains(names, "all"):
		return workload.All, nil
	}
	for _, name := range names {
		w, err := workload.Find(name)
		if err != nil {
			return nil, err
		}
		chosen = append(chosen, w)
	}
	return chosen, nil
}

func (b *bench) run(names []string) error {
	workloads, err := choose(names)
	if err != nil {
		return err
	}
	if b.rounds < 1 || b.scale <= 0 {
		return errors.New("-rounds and -scale must be positive")
	}
	b.dir, err = os.MkdirTemp("", "bench")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(b.dir) }()
	build := exec.Command("go", "build", "-o", b.dir, "paygraph", "paygraph/internal/test/bench/baseline")
	if out, err := build.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}

	fmt.Println("| Workload | Lines | Program | Seconds | Million lines/s | × baseline | Peak MiB | Output |")
	fmt.Println("|---|--:|---|--:|--:|--:|--:|---|")
	for _, w := range workloads {
		w.Lines = max(1, int(float64(w.Lines)*b.scale))
		if err := b.compare(w); err != nil {
			return fmt.Errorf("%s: %w", w.Name, err)
		}
	}
	return nil
}

// programs returns paygraph first, and the baseline second if it runs.
func (b *bench) programs(w workload.Workload) []program {
	programs := []program{paygraph(w)}
	isPlain := w.Args == nil && w.Name != "long-line"
	if b.baseline && isPlain {
		programs = append(programs, program{name: baseline, command: `"$DIR/baseline" <"$IN" >"$OUT"`})
	}
	programs = append(programs, b.others...)
	return append(programs, lineCounter(w))
}

func paygraph(w workload.Workload) program {
	args := "--headless"
	if w.Args != nil {
		args = strings.Join(w.Args, " ")
	}
	command := `"$DIR/paygraph" ` + args + ` -o "$OUT" "$IN"`
	if w.Beside != nil {
		command += ` "$BESIDE"`
	}
	return program{name: "paygraph", command: command + " >/dev/null", extension: w.Extension}
}

// lineCounter shows what it costs only to read the input.
func lineCounter(w workload.Workload) program {
	if w.Files > 0 {
		return program{name: "wc -l", command: `wc -l "$IN"/* >/dev/null`}
	}
	return program{name: "wc -l", command: `wc -l <"$IN" >/dev/null`}
}

const baseline = "baseline"

func (b *bench) compare(w workload.Workload) error {
	if err := w.Create(filepath.Join(b.dir, "input")); err != nil {
		return err
	}
	if w.Beside != nil {
		if err := w.Beside.Create(filepath.Join(b.dir, "beside")); err != nil {
			return err
		}
	}
	programs := b.programs(w)
	for range b.rounds {
		for i := range programs {
			programs[i].time(b.dir, b.limit)
		}
	}
	ours, base := &programs[0], &programs[1]
	if base.name != baseline || base.err != nil {
		base = nil
	}
	for i := range programs {
		fmt.Printf("| %s | %d | %s |\n", w.Name, w.Lines, strings.Join(programs[i].cells(w.Lines, ours, base), " | "))
	}
	if ours.err == nil && base != nil && ours.output != base.output {
		return errors.New("paygraph's output differs from the baseline's")
	}
	return ours.err
}
