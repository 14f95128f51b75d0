package e2e

import (
	"bytes"
	"context"
	"crypto/rand"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"baseball/internal/cli"
	"baseball/internal/fixture"
)

const (
	day     = "2017-03-01"
	nextDay = "2017-03-02"
	league  = "../../league"

	// Whatever escapes the password leaves its plain part as it is, so tests look for that.
	plainPart = "k7Qx2vZ"
	password  = `s3cr@t/#'"` + plainPart

	asProgram = "BASEBALL_TEST_AS_PROGRAM" // makes the test binary run as baseball
)

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Main(os.Args[1:]))
	}
	os.Exit(m.Run())
}

// An env has variables for the program, as NAME=VALUE.
type env []string

// offline is the start of every environment. Whatever a test leaves out, AWS is never asked.
var offline = env{
	asProgram + "=1", "PATH=" + os.Getenv("PATH"), "JAVA_HOME=" + os.Getenv("JAVA_HOME"),
	"AWS_EC2_METADATA_DISABLED=true", "AWS_ENDPOINT_URL=http://" + fixture.Nowhere, "AWS_MAX_ATTEMPTS=1",
	"AWS_CONFIG_FILE=" + os.DevNull, "AWS_SHARED_CREDENTIALS_FILE=" + os.DevNull,
	"AWS_ACCESS_KEY_ID=test", "AWS_SECRET_ACCESS_KEY=test-secret",
}

// A process is a run of the program.
type process struct {
	*exec.Cmd
	t              *testing.T
	stdout, stderr output
}

type output struct {
	mu   sync.Mutex
	text bytes.Buffer
}

func (o *output) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.Write(p)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.text.String()
}

func (e env) start(t *testing.T, args ...string) *process {
	t.Helper()
	program, err := os.Executable()
	fixture.Must(t, err)
	p := &process{Cmd: exec.CommandContext(t.Context(), program, args...), t: t}
	p.Env = slices.Concat(offline, e)
	p.Stdout = &p.stdout
	p.Stderr = &p.stderr
	fixture.Must(t, p.Start())
	return p
}

func start(t *testing.T, args ...string) *process {
	t.Helper()
	return env{}.start(t, args...)
}

// exits waits for the program, and checks its code, its last message, and that it showed no password.
func (p *process) exits(code int, message ...string) {
	p.t.Helper()
	_ = p.Wait() // the code is checked below
	stderr := p.stderr.String()
	if got := p.ProcessState.ExitCode(); got != code {
		p.t.Fatalf("%q: exit code %d, want %d\n%s", p.Args[1:], got, code, stderr)
	}
	_, last, _ := strings.Cut(stderr, "baseball: ")
	for _, part := range message {
		if !strings.Contains(last, part) || strings.Count(last, "\n") != 1 {
			p.t.Errorf("%q: want a one-line message with %q, got\n%s", p.Args[1:], part, stderr)
		}
	}
	if strings.Contains(stderr+p.stdout.String(), plainPart) {
		p.t.Errorf("the password shows:\n%s%s", stderr, p.stdout.String())
	}
}

func (p *process) succeeds() (stdout string) {
	p.t.Helper()
	p.exits(0)
	return p.stdout.String()
}

// reaches waits until the program shows a step.
func (p *process) reaches(step string) {
	p.t.Helper()
	eventually(p.t, "the step "+step, func() bool {
		stderr := p.stderr.String()
		if strings.Contains(stderr, "baseball: ") {
			p.t.Fatal(stderr)
		}
		return strings.Contains(stderr, step)
	})
}

func eventually(t *testing.T, what string, condition func() bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 5*time.Minute)
	defer cancel()
	for !condition() {
		select {
		case <-ctx.Done():
			t.Fatal("gave up waiting for " + what)
		case <-time.After(10 * time.Millisecond):
		}
	}
}

// run starts the job on the shared Spark server. Later flags override earlier ones.
func (e env) run(t *testing.T, source, out string, flags ...string) *process {
	t.Helper()
	server := fixture.Need(t, "BASEBALL_TEST_SPARK")
	args := []string{"run", "--source", source, "--out", out, "--date", day, "--spark", server}
	return e.start(t, append(args, flags...)...)
}

// reportsOf runs the job, and returns the day's files.
func reportsOf(t *testing.T, source string) fixture.Files {
	t.Helper()
	out := t.TempDir()
	env{}.run(t, source, out).succeeds()
	return fixture.Read(t, filepath.Join(out, day))
}

// refuses runs the job, and checks that it fails with a message and writes nothing.
func refuses(t *testing.T, source string, message ...string) {
	t.Helper()
	out := t.TempDir()
	env{}.run(t, source, out).exits(1, message...)
	wantEmpty(t, out)
}

func wantEmpty(t *testing.T, dir string) {
	t.Helper()
	if left, err := os.ReadDir(dir); err != nil || len(left) > 0 {
		t.Errorf("%s holds %v, %v", dir, left, err)
	}
}

// newPrefix returns a destination in the S3 server, and the settings for it.
func newPrefix(t *testing.T) (string, env) {
	t.Helper()
	out := "s3://" + fixture.Need(t, "BASEBALL_TEST_BUCKET") + "/" + rand.Text()
	return out, env{"AWS_ENDPOINT_URL=" + fixture.Need(t, "AWS_ENDPOINT_URL")}
}

// download returns the files that the links command leads to.
func (e env) download(t *testing.T, args ...string) fixture.Files {
	t.Helper()
	files := fixture.Files{}
	for link := range strings.FieldsSeq(e.start(t, append([]string{"links"}, args...)...).succeeds()) {
		address, _, _ := strings.Cut(link, "?")
		files[path.Base(address)] = fixture.Download(t, link)
	}
	return files
}

func leagueReports(t *testing.T) fixture.Files { return fixture.Read(t, "testdata/league") }

func wantText(t *testing.T, text, part string) {
	t.Helper()
	if !strings.Contains(text, part) {
		t.Errorf("want %q in\n%s", part, text)
	}
}

func same[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
