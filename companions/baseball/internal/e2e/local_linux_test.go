package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"baseball/internal/fixture"
	"baseball/internal/spark"
)

// processFile returns one of a process's files in /proc, which is empty once the process has ended.
func processFile(pid int, name string) string {
	content, _ := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(content)
}

// serverOf waits for the program's child to be the Spark server, and returns its ID.
func serverOf(p *process, commandHas string) (pid int) {
	p.t.Helper()
	parent := fmt.Sprintf("\nPPid:\t%d\n", p.Process.Pid)
	eventually(p.t, "the Spark server", func() bool {
		entries, _ := os.ReadDir("/proc")
		for _, entry := range entries {
			if _, err := fmt.Sscan(entry.Name(), &pid); err != nil {
				continue
			}
			isChild := strings.Contains(processFile(pid, "status"), parent)
			if isChild && strings.Contains(processFile(pid, "cmdline"), commandHas) {
				return true
			}
		}
		return false
	})
	return pid
}

func awaitEnd(t *testing.T, pid int) {
	t.Helper()
	eventually(t, "the server's end", func() bool { return processFile(pid, "cmdline") == "" })
}

func TestLocalSpark(t *testing.T) {
	db := loaded(t, league)
	out, temp := t.TempDir(), t.TempDir()
	local := env{"SPARK_HOME=" + fixture.Need(t, "SPARK_HOME"), "TMPDIR=" + temp}
	p := local.start(t, "run", "--source", db.address, "--out", out)
	p.reaches("reading AllstarFull")
	server := serverOf(p, "SparkConnectServer")

	command := processFile(server, "cmdline")
	seen := processFile(p.Process.Pid, "cmdline") + command + processFile(server, "environ")
	if strings.Contains(seen, plainPart) {
		t.Errorf("the list of processes has the password: %q", seen)
	}
	port := regexp.MustCompile(`binding\.port=(\d+)`).FindStringSubmatch(command)[1]
	address, err := spark.ParseAddress("sc://127.0.0.1:" + port)
	fixture.Must(t, err)
	_, err = spark.Connect(t.Context(), address)
	fixture.WantError(t, err, "token")

	p.succeeds()
	same(t, leagueReports(t), env{}.download(t, out))
	same(t, "", processFile(server, "cmdline"))
	wantEmpty(t, temp)
}

// fakeSpark returns the settings for an installation whose server is a shell script.
func fakeSpark(t *testing.T, script string) env {
	t.Helper()
	home := t.TempDir()
	fixture.Must(t, os.Mkdir(filepath.Join(home, "bin"), 0o777))
	for _, name := range []string{"spark-submit", "java"} {
		fixture.Must(t, os.WriteFile(filepath.Join(home, "bin", name), []byte("#!/bin/sh\n"+script), 0o777))
	}
	return env{"SPARK_HOME=" + home, "JAVA_HOME=" + home}
}

func TestLocalSparkEndsWithTheProgram(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGKILL} {
		t.Run(signal.String(), func(t *testing.T) {
			temp := t.TempDir()
			sleeping := append(fakeSpark(t, "exec sleep 900"), "TMPDIR="+temp)
			p := sleeping.start(t, "run", "--source", league, "--out", t.TempDir())
			server := serverOf(p, "sleep")
			fixture.Must(t, p.Process.Signal(signal))
			if signal == syscall.SIGKILL {
				p.exits(-1)
			} else {
				p.exits(1, "interrupted")
				wantEmpty(t, temp)
			}
			awaitEnd(t, server)
		})
	}
}

func TestLocalSparkFailsToStart(t *testing.T) {
	args := []string{"run", "--source", league, "--out", t.TempDir()}
	broken := fakeSpark(t, `printf 'Error: too little memory\n\tat a.B.c(B.java:1)\n' >&2; exit 1`)
	broken.start(t, args...).exits(1, "ended as it started: Error: too little memory\n")
	append(broken, "JAVA_HOME=", "PATH=").start(t, args...).exits(1, "there is no Java on PATH")
}
