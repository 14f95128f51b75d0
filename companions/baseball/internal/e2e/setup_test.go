package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"baseball/internal/fixture"
)

func TestRunScriptNamesTheJavaItNeeds(t *testing.T) {
	fixture.Need(t, "BASEBALL_TEST_SERVERS") // so there is a shell for the scripts
	for version, want := range map[string]string{
		"":          "Java is missing. Spark needs Java 17 or 21",
		"1.8.0_402": "this is Java 1.8.0_402, and Spark needs Java 17 or 21",
		"25.0.1":    "this is Java 25.0.1, and Spark needs Java 17 or 21",
	} {
		javaHome := t.TempDir()
		if version != "" {
			fixture.Must(t, os.Mkdir(filepath.Join(javaHome, "bin"), 0o777))
			java := "#!/bin/sh\necho 'openjdk version \"" + version + "\" 2025-10-21' >&2"
			fixture.Must(t, os.WriteFile(filepath.Join(javaHome, "bin", "java"), []byte(java), 0o777))
		}
		script := exec.CommandContext(t.Context(), "../../run.sh")
		script.Env = append(os.Environ(), "JAVA_HOME="+javaHome)
		output, _ := script.CombinedOutput() // the code is checked below
		if code := script.ProcessState.ExitCode(); code != 1 || !strings.Contains(string(output), want) {
			t.Errorf("Java %q: exit code %d and %q, want 1 and %q", version, code, output, want)
		}
	}
}

// TestRunScriptHidesThePassword runs the script among stand-ins. That for Go prints the script's
// command line, and that for baseball prints its password and the flags that were passed on.
func TestRunScriptHidesThePassword(t *testing.T) {
	fixture.Need(t, "BASEBALL_TEST_SERVERS") // so this is Linux, with a shell
	script, err := os.ReadFile("../../run.sh")
	fixture.Must(t, err)
	dir := t.TempDir()
	fixture.Must(t, os.Mkdir(filepath.Join(dir, "scripts"), 0o777))
	for name, content := range map[string]string{
		"run.sh":                string(script),
		"scripts/install-spark": "#!/bin/sh\n",
		"go":                    "#!/bin/sh\ncat /proc/$PPID/cmdline >&2\n",
		"baseball":              "#!/bin/sh\nshift 5\nprintf '%s|' \"$MYSQL_PWD\" \"$@\"\n",
	} {
		fixture.Must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o777))
	}

	for given, want := range map[string]string{
		password:          password,
		"a%40b%25 \\n&$x": "a@b% \\n&$x",
		"100%":            "100%",
	} {
		for _, flag := range [][]string{{"--source", ""}, {"--source="}} {
			args := slices.Clone(flag)
			args[len(args)-1] += "mysql://ann:" + given + "@db:3306/x"
			var commandLine strings.Builder
			cmd := exec.CommandContext(t.Context(), filepath.Join(dir, "run.sh"), append(args, "--out", "a b")...)
			cmd.Env = []string{"PATH=" + dir + ":" + os.Getenv("PATH")}
			cmd.Stderr = &commandLine
			got, err := cmd.Output()
			fixture.Must(t, err)

			same(t, want+"|"+strings.Join(flag, "|")+"mysql://ann@db:3306/x|--out|a b|", string(got))
			wantText(t, commandLine.String(), "mysql://ann@db:3306/x")
		}
	}
}
