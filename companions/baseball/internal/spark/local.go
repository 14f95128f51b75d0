package spark

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"time"
)

const (
	loopback     = "127.0.0.1"
	startTimeout = 5 * time.Minute
)

// A Local is a Spark Connect server on loopback, run as a child process.
type Local struct {
	Address Address
	process *os.Process
	exited  chan struct{}
	dir     string // holds its log and all its temporary files
}

// StartLocal starts the Spark that is installed in home, and waits until it listens. The caller must stop it.
func StartLocal(ctx context.Context, home string) (*Local, error) {
	home, err := filepath.Abs(home)
	if err != nil {
		return nil, err
	}
	if err := checkInstallation(home); err != nil {
		return nil, err
	}
	port, err := freePort()
	if err != nil {
		return nil, err
	}
	dir, err := os.MkdirTemp("", "baseball-spark-")
	if err != nil {
		return nil, err
	}
	l := &Local{
		Address: Address{hostPort: net.JoinHostPort(loopback, port), token: rand.Text()},
		exited:  make(chan struct{}),
		dir:     dir,
	}
	if err := l.start(l.command(home, port)); err != nil {
		return nil, errors.Join(err, os.RemoveAll(dir))
	}
	if err := l.await(ctx); err != nil {
		l.Stop()
		return nil, err
	}
	return l, nil
}

// Stop kills the server, which holds nothing worth saving, and removes its files.
func (l *Local) Stop() {
	_ = syscall.Kill(-l.process.Pid, syscall.SIGKILL)
	<-l.exited
	_ = os.RemoveAll(l.dir)
}

func checkInstallation(home string) error {
	if _, err := exec.LookPath(filepath.Join(home, "bin", "spark-submit")); err != nil {
		return fmt.Errorf("SPARK_HOME is %s, which has no bin/spark-submit", home)
	}
	java, where := "java", "on PATH"
	if javaHome := os.Getenv("JAVA_HOME"); javaHome != "" {
		java, where = filepath.Join(javaHome, "bin", "java"), "in JAVA_HOME"
	}
	if _, err := exec.LookPath(java); err != nil {
		return fmt.Errorf("there is no Java %s; Spark needs Java 17 or 21", where)
	}
	return nil
}

func freePort() (string, error) {
	listener, err := net.Listen("tcp", net.JoinHostPort(loopback, "0"))
	if err != nil {
		return "", err
	}
	return strconv.Itoa(listener.Addr().(*net.TCPAddr).Port), listener.Close()
}

func (l *Local) command(home, port string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(home, "bin", "spark-submit"),
		"--class", "org.apache.spark.sql.connect.service.SparkConnectServer",
		"--master", "local[*]",
		"--driver-java-options", "-XX:-UsePerfData -Djava.io.tmpdir=.",
		"--conf", "spark.connect.grpc.binding.address="+loopback,
		"--conf", "spark.connect.grpc.binding.port="+port,
		"--conf", "spark.driver.bindAddress="+loopback,
		"--conf", "spark.driver.host="+loopback,
		"--conf", "spark.ui.enabled=false",
		"--conf", "spark.sql.shuffle.partitions="+strconv.Itoa(2*runtime.NumCPU()),
	)
	cmd.Dir = l.dir
	cmd.Env = append(slices.DeleteFunc(os.Environ(), notForSpark),
		"SPARK_HOME="+home,
		"SPARK_LOCAL_DIRS="+l.dir,
		"SPARK_LOCAL_IP="+loopback,
		"SPARK_LOCAL_HOSTNAME="+loopback,
		"SPARK_CONNECT_AUTHENTICATE_TOKEN="+l.Address.token,
	)
	cmd.SysProcAttr = ownProcessGroup()
	return cmd
}

// notForSpark picks out the variables that may hold secrets, and one that would make spark-submit a client.
func notForSpark(variable string) bool {
	return strings.HasPrefix(variable, "AWS_") ||
		strings.HasPrefix(variable, "MYSQL_") ||
		strings.HasPrefix(variable, "SPARK_REMOTE=")
}

func (l *Local) logPath() string { return filepath.Join(l.dir, "log") }

func (l *Local) start(cmd *exec.Cmd) error {
	log, err := os.Create(l.logPath())
	if err != nil {
		return err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr = log, log
	if err := cmd.Start(); err != nil {
		return err
	}
	l.process = cmd.Process
	go func() {
		_ = cmd.Wait() // the log says more than the exit code
		close(l.exited)
	}()
	return nil
}

func (l *Local) await(ctx context.Context) error {
	timeout := time.After(startTimeout)
	for {
		if conn, err := dial(ctx, l.Address.hostPort); err == nil {
			return conn.Close()
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-l.exited:
			return fmt.Errorf("the Spark server ended as it started: %s", l.logTail())
		case <-timeout:
			return fmt.Errorf("the Spark server did not listen within %v: %s", startTimeout, l.logTail())
		case <-time.After(100 * time.Millisecond):
		}
	}
}

// logTail returns the end of the server's log, without Java's stack frames.
func (l *Local) logTail() string {
	log, err := os.ReadFile(l.logPath())
	if err != nil {
		return err.Error()
	}
	var lines []string
	for line := range strings.Lines(string(log)) {
		text := strings.TrimSpace(line)
		isStackFrame := strings.HasPrefix(line, "\t")
		if text != "" && !isStackFrame && !strings.Contains(line, " INFO ") {
			lines = append(lines, text)
		}
	}
	return strings.Join(lines[max(0, len(lines)-3):], " | ")
}
