//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"paygraph/internal/query"
	"paygraph/internal/test/fixture"
)

// A case holds input*, expected, and perhaps args, quoted as in a shell, stderr-has, and findings: the line, the
// kind and the user of each.
func TestCases(t *testing.T) {
	cases, err := filepath.Glob("testdata/cases/*")
	if err != nil || len(cases) == 0 {
		t.Fatal("no cases: ", err)
	}
	for _, path := range cases {
		dir := folder(path)
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			cmd := exec.Command("sh", "-c", `"$0" --headless -o - input* `+fixture.Read(t, dir.path("args")), binary)
			cmd.Dir = path
			cmd.Env = append(os.Environ(), "TZ=America/New_York") // which must change nothing
			got := finish(t, cmd)
			want := fixture.Read(t, dir.path("expected"))
			if got.stdout != want || (got.code == 0) != (want != "") {
				t.Errorf("exit %d with %q, want %q", got.code, got.stdout, want)
			}
			says := strings.TrimSpace(fixture.Read(t, dir.path("stderr-has")))
			fixture.Contains(t, strings.ToLower(got.stderr), strings.ToLower(says))
			if _, err := os.Stat(dir.path("findings")); err == nil {
				checkFindings(t, dir)
			}
		})
	}
}

func checkFindings(t *testing.T, dir folder) {
	const command = `"$0" --headless -o /dev/null --findings - input* `
	cmd := exec.Command("sh", "-c", command+fixture.Read(t, dir.path("args")), binary)
	cmd.Dir = string(dir)
	var got strings.Builder
	for line := range strings.Lines(finish(t, cmd).stdout) {
		var f query.Finding
		fixture.Must(t, json.Unmarshal([]byte(line), &f))
		fmt.Fprintln(&got, f.Line, f.Kind, f.User)
	}
	want := fixture.Read(t, dir.path("findings"))
	if strings.TrimSpace(got.String()) != strings.TrimSpace(want) {
		t.Errorf("found %q, want %q", got.String(), want)
	}
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script",
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", filepath.Dir(binary)+":"+env.Getenv("PATH"))
			env.Setenv("GORACE", os.Getenv("GORACE"))
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
		Condition: func(name string) (bool, error) { // [has:/dev/full]
			_, err := os.Stat(strings.TrimPrefix(name, "has:"))
			return err == nil, nil
		},
	})
}

// exits CODE ARG... runs paygraph, which must end with that code and one line on standard error.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	err := ts.Exec("paygraph", args[1:]...)
	if err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("got %v, want exit status %s", err, args[0])
	}
	message := ts.ReadFile("stderr")
	if strings.Count(message, "\n") != 1 || !strings.HasPrefix(message, "paygraph: ") {
		ts.Fatalf("want one line on standard error")
	}
}
