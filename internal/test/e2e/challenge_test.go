//go:build unix

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"paygraph/internal/test/fixture"
)

// checkout copies the project to a path with spaces in it.
func checkout(t *testing.T) folder {
	dir := folder(filepath.Join(t.TempDir(), "my pay graph"))
	for _, name := range []string{"engine", "ui", "internal", "insight_testsuite", "venmo_input"} {
		fixture.Must(t, os.CopyFS(dir.path(name), os.DirFS(filepath.Join(root, name))))
	}
	for _, name := range []string{"go.mod", "go.sum", "main.go", "run.sh"} {
		fixture.Must(t, os.WriteFile(dir.path(name), []byte(fixture.Read(t, filepath.Join(root, name))), 0o777))
	}
	return dir
}

func script(t *testing.T, dir string, command ...string) result {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(os.Environ(), "GOFLAGS=") // run.sh builds without cgo, which -race needs
	return finish(t, cmd)
}

func TestTheChallengesContract(t *testing.T) {
	t.Parallel()
	project := checkout(t)

	t.Run("run.sh writes the shipped output from any folder", func(t *testing.T) {
		if r := script(t, t.TempDir(), project.path("run.sh")); r.code != 0 {
			t.Fatal(r.stderr)
		}
		const output = "venmo_output/output.txt"
		got := fixture.Read(t, project.path(output))
		want := fixture.Read(t, filepath.Join(root, output))
		if d := difference(output, got, want); d != "" {
			t.Error(d)
		}
	})

	t.Run("the suite passes each case and fails a wrong one", func(t *testing.T) {
		tests := project.path("insight_testsuite/tests")
		cases, err := os.ReadDir(tests)
		fixture.Must(t, err)
		fixture.Must(t, os.CopyFS(tests+"/wrong", os.DirFS(tests+"/test-1-venmo-trans")))
		fixture.Write(t, tests+"/wrong/venmo_output/output.txt", "2.00\n")

		r := script(t, t.TempDir(), project.path("insight_testsuite/run_tests.sh"))
		for _, c := range cases {
			fixture.Contains(t, r.stdout+r.stderr, "[PASS]: "+c.Name()+"\n")
		}
		fixture.Contains(t, r.stdout, "[FAIL]: wrong\n", "] 9 of 10 tests passed\n")
		if r.code == 0 {
			t.Error("the suite succeeded with a failed case")
		}
	})

	t.Run("run.sh says that Go is missing", func(t *testing.T) {
		tools := t.TempDir()
		dirname, err := exec.LookPath("dirname")
		fixture.Must(t, err)
		fixture.Must(t, os.Symlink(dirname, filepath.Join(tools, "dirname")))
		r := script(t, tools, "env", "PATH="+tools, project.path("run.sh"))
		if r.code != 1 || !strings.Contains(r.stderr, "Go is not installed") {
			t.Errorf("exit %d: %s", r.code, r.stderr)
		}
	})
}
