//go:build unix

package main

import (
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"syscall"
	"time"
)

// A program is a shell command, and what was measured of it on one workload.
type program struct {
	name, command string
	extension     string // of its output

	seconds, peak []float64 // for each round
	output        string    // its digest, or "" if it wrote none
	err           error
}

// time runs one round, unless an earlier one failed.
func (p *program) time(dir string, limit time.Duration) {
	if p.err != nil {
		return
	}
	out := filepath.Join(dir, "output"+p.extension)
	defer func() { _ = os.Remove(out) }()
	ctx, cancel := context.WithTimeout(context.Background(), limit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", "exec "+p.command)
	cmd.Env = append(os.Environ(),
		"DIR="+dir,
		"IN="+filepath.Join(dir, "input"),
		"BESIDE="+filepath.Join(dir, "beside"),
		"OUT="+out)
	var messages strings.Builder
	cmd.Stderr = &messages

	began := time.Now()
	p.err = cmd.Run()
	if p.err != nil {
		log.Print(messages.String())
		if ctx.Err() != nil {
			p.err = fmt.Errorf("stopped after %s", limit)
		}
		return
	}
	p.seconds = append(p.seconds, time.Since(began).Seconds())
	p.peak = append(p.peak, peakMiB(cmd.ProcessState))
	p.output = digest(out)
}

// peakMiB returns the most memory that a child held. That is never less than the size of this process,
// which the system counts until the child starts its own program.
func peakMiB(state *os.ProcessState) float64 {
	peak := float64(state.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	if runtime.GOOS == "darwin" { // counts bytes
		peak /= 1024
	}
	return peak
}

func digest(path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	sum := sha256.New()
	if _, err := io.Copy(sum, f); err != nil {
		return ""
	}
	return string(sum.Sum(nil))
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// cells returns the program's part of a row. Its speed is compared with the baseline's round by round.
func (p *program) cells(lines int, ours, base *program) []string {
	if p.err != nil {
		return []string{p.name, "", "", "", "", p.err.Error()}
	}
	speed, output := "", ""
	if base != nil {
		ratios := slices.Clone(base.seconds)
		for i := range ratios {
			ratios[i] /= p.seconds[i]
		}
		speed = fmt.Sprintf("%.3g", median(ratios))
	}
	if p != ours && p.output != "" {
		output = "differs"
		if p.output == ours.output {
			output = "equal"
		}
	}
	seconds := median(p.seconds)
	return []string{
		p.name,
		fmt.Sprintf("%.2f", seconds),
		fmt.Sprintf("%.2f", float64(lines)/seconds/1e6),
		speed,
		fmt.Sprintf("%.0f", median(p.peak)),
		output,
	}
}
