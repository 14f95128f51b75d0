//go:build linux

package e2e

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"paygraph/internal/test/bench/workload"
	"paygraph/internal/test/fixture"
	"paygraph/internal/text"
)

// These time the real binary from outside, to the moment when a terminal emulator shows the result.
// Run them with -benchtime 1x: each takes its own samples.

// withWorkload returns a folder whose feed.txt has so many lines of a workload.
func withWorkload(b *testing.B, name string, lines int) folder {
	w, err := workload.Find(name)
	fixture.Must(b, err)
	dir := newFolder(b)
	w.Lines = lines
	fixture.Must(b, w.Create(dir.path("feed.txt")))
	return dir
}

func linesRead(n int) string { return " " + text.Count(n, "line") + " = " }

func timed(do func()) time.Duration {
	began := time.Now()
	do()
	return time.Since(began)
}

// sample times something until it returns false, at instants that do not fall in step with the frames.
func sample(b *testing.B, what string, do func(i int) (more bool)) {
	var times []time.Duration
	more := true
	for i := 0; more; i++ {
		time.Sleep(time.Duration(i*37%100) * time.Millisecond)
		times = append(times, timed(func() { more = do(i) }))
	}
	slices.Sort(times)
	for name, share := range map[string]int{"median": 50, "p90": 90, "max": 100} {
		b.ReportMetric(times[(len(times)-1)*share/100].Seconds()*1000, what+"-"+name+"-ms")
	}
}

func (p *process) proc(b *testing.B, name string) string {
	return fixture.Read(b, fmt.Sprintf("/proc/%d/%s", p.Process.Pid, name))
}

// memory returns VmRSS, or its peak VmHWM, in MiB.
func (p *process) memory(b *testing.B, kind string) float64 {
	match := regexp.MustCompile(kind + `:\s*(\d+)`).FindStringSubmatch(p.proc(b, "status"))
	kib, err := strconv.ParseFloat(match[1], 64)
	fixture.Must(b, err)
	return kib / 1024
}

func (p *process) cpuSeconds(b *testing.B) float64 {
	const userAt, ticksPerSecond = 13, 100
	var user, system float64
	_, err := fmt.Sscan(strings.Join(strings.Fields(p.proc(b, "stat"))[userAt:], " "), &user, &system)
	fixture.Must(b, err)
	return (user + system) / ticksPerSecond
}

func (tt *terminal) switchPanel(b *testing.B, i int) {
	tt.press(b, strconv.Itoa(2+i%2), "┏━ "+strconv.Itoa(2+i%2))
}

func BenchmarkLive(b *testing.B) {
	const lines = 200_000
	dir := withWorkload(b, "steady", lines)
	feed := dir.path("feed.txt")
	line := fixture.Payment(75_740, "Ana", "Bo")
	tt := dir.dashboard(b, "feed.txt")
	tt.shows(b, linesRead(lines))
	sample(b, "screen", func(i int) bool {
		fixture.Append(b, feed, line)
		tt.shows(b, linesRead(lines+i+1))
		return i < 100
	})
	sample(b, "key", func(i int) bool {
		tt.switchPanel(b, i)
		return i < 100
	})
}

func BenchmarkFollow(b *testing.B) {
	dir := newFolder(b)
	dir.start(b, "--headless", "--follow", "feed.txt", "-o", "medians", "--state", "state")
	dir.await(b, "log", "waiting")
	sample(b, "output", func(i int) bool {
		fixture.Append(b, dir.path("feed.txt"), fixture.Payment(i, "Ana", "Bo"))
		dir.awaitMedians(b, strings.Repeat("1.00\n", i+1))
		return i < 100
	})
}

func BenchmarkIdle(b *testing.B) {
	const lines, rest = 200_000, 30 * time.Second
	dir := withWorkload(b, "steady", lines)
	tt := dir.dashboard(b, "feed.txt")
	headless := dir.start(b, "--headless", "--follow", "feed.txt")
	tt.shows(b, linesRead(lines), "idle")
	dashboardBefore, headlessBefore := tt.cpuSeconds(b), headless.cpuSeconds(b)
	time.Sleep(rest)
	b.ReportMetric(100*(tt.cpuSeconds(b)-dashboardBefore)/rest.Seconds(), "dashboard-%CPU")
	b.ReportMetric(100*(headless.cpuSeconds(b)-headlessBefore)/rest.Seconds(), "headless-%CPU")
}

func BenchmarkCatchUp(b *testing.B) {
	const lines, rounds = 6_000_000, 5
	for _, name := range []string{"steady", "dense"} {
		b.Run(name, func(b *testing.B) {
			dir := withWorkload(b, name, lines)
			var shares []float64
			for range rounds {
				headless := timed(func() { dir.run(b, "--headless", "feed.txt", "-o", "medians") })
				var tt *terminal
				dashboard := timed(func() {
					tt = dir.dashboard(b, "feed.txt", "-o", "medians")
					tt.shows(b, linesRead(lines))
				})
				tt.end(b, syscall.SIGTERM)
				shares = append(shares, 100*headless.Seconds()/dashboard.Seconds())
			}
			b.ReportMetric(median(shares), "%headless")

			tt := dir.dashboard(b, "feed.txt")
			tt.shows(b, "catching up")
			sample(b, "key", func(i int) bool {
				tt.switchPanel(b, i)
				return strings.Contains(tt.screen(), "catching up")
			})
		})
	}
}

// BenchmarkViewers has a service catch up alone, and then with twenty dashboards attached, of which one is frozen.
func BenchmarkViewers(b *testing.B) {
	const lines, rounds = 10_000_000, 5
	feed := withWorkload(b, "steady", lines).path("feed.txt")
	catchUp := func(viewers int) (seconds, cpuSeconds float64) {
		dir, socket := withSocket(b)
		service := dir.start(b, "--headless", "--follow", "feed.txt", "-o", "medians", "--listen", socket)
		defer service.end(b, syscall.SIGTERM)
		dir.awaitAnswer(b, "after line 0", "explain", socket)
		for i := range viewers {
			tt := dir.dashboard(b, "attach", socket)
			defer tt.end(b, syscall.SIGKILL)
			tt.shows(b, "feed.txt")
			if i == 0 {
				fixture.Must(b, tt.Process.Signal(syscall.SIGSTOP))
			}
		}
		before := service.cpuSeconds(b)
		took := timed(func() {
			fixture.Must(b, os.Link(feed, dir.path("feed.txt")))
			fixture.Eventually(b, func() string {
				if info, err := os.Stat(dir.path("medians")); err != nil || info.Size() < int64(lines*len("1.00\n")) {
					return "not all medians are written"
				}
				return ""
			})
		})
		return took.Seconds(), service.cpuSeconds(b) - before
	}
	var times, cpus []float64
	for range rounds {
		alone, cpuAlone := catchUp(0)
		viewed, cpuViewed := catchUp(20)
		times = append(times, viewed/alone)
		cpus = append(cpus, cpuViewed/cpuAlone)
	}
	b.ReportMetric(median(times), "×time")
	b.ReportMetric(median(cpus), "×service-CPU")
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func BenchmarkRewind(b *testing.B) {
	const lines = 10_500_000 // 1 GB, and as many seconds as a thousandth of that
	tt := withWorkload(b, "steady", lines).dashboard(b, "feed.txt")
	tt.shows(b, linesRead(lines))
	tt.press(b, "------", "whole run")
	back := int64(0)
	sample(b, "step", func(i int) bool {
		key, seconds := left, int64(1)
		if i%10 == 9 {
			key, seconds = "H", lines/1000/10
		}
		back += seconds
		clock := time.Date(2016, 4, 7, 23, 59, int(lines/1000-1-back), 0, time.UTC)
		tt.press(b, key, "clock "+clock.Format(time.DateTime))
		return i < 90
	})
}

func BenchmarkMemoryOverFiftyMillion(b *testing.B) {
	w, err := workload.Find("steady")
	fixture.Must(b, err)
	for _, lines := range []int{5_000_000, 25_000_000, 50_000_000} {
		w.Lines = lines
		cmd := newFolder(b).command("-")
		pipe, err := cmd.StdinPipe()
		fixture.Must(b, err)
		tt := inTerminal(b, cmd)
		fixture.Must(b, w.Write(pipe))
		tt.shows(b, linesRead(w.Lines))
		b.ReportMetric(tt.memory(b, "VmHWM"), fmt.Sprintf("MiB-at-%dM", w.Lines/1e6))
		tt.end(b, syscall.SIGTERM)
	}
}

// BenchmarkBurst has a window of millions of edges, saves it, and then lets it go.
func BenchmarkBurst(b *testing.B) {
	const lines = 4_000_000
	dir := withWorkload(b, "dense", lines)
	p := dir.start(b, "--headless", "--follow", "feed.txt", "--rejects", "rejects", "--state", "state")
	mark := func(i int) {
		fixture.Append(b, dir.path("feed.txt"), fmt.Sprintln("mark", i))
		fixture.Eventually(b, func() string {
			return fixture.Lacks(tail(b, dir.path("rejects")), fmt.Sprint("mark ", i))
		})
	}
	mark(-1)
	var stall time.Duration
	began := time.Now()
	for i := 0; time.Since(began) < time.Minute; i++ { // at least two saves
		stall = max(stall, timed(func() { mark(i) }))
	}
	b.ReportMetric(stall.Seconds()*1000, "longest-stall-ms")
	b.ReportMetric(p.memory(b, "VmRSS"), "MiB-during")
	fixture.Append(b, dir.path("feed.txt"), fixture.Payment(1e6, "Ana", "Bo"))
	time.Sleep(35 * time.Second)
	b.ReportMetric(p.memory(b, "VmRSS"), "MiB-after")
}

func tail(b *testing.B, path string) string {
	f, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer f.Close()
	info, err := f.Stat()
	fixture.Must(b, err)
	end := make([]byte, min(info.Size(), 100))
	_, err = f.ReadAt(end, info.Size()-int64(len(end)))
	fixture.Must(b, err)
	return string(end)
}
