//go:build unix

package e2e

import (
	"encoding/json"
	"fmt"
	"go/importer"
	"go/token"
	"go/types"
	"io"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"paygraph/internal/query"
	"paygraph/internal/test/broker"
	"paygraph/internal/test/fixture"
)

// keeps compares what the program offers with a list in testdata/promises. Other programs
// rely on every line of those lists, so a line may be added, but never changed or removed.
func keeps(t *testing.T, list string, offered []string) {
	t.Helper()
	path := "testdata/promises/" + list + ".txt"
	promised := strings.FieldsFunc(fixture.Read(t, path), func(r rune) bool { return r == '\n' })
	for _, promise := range promised {
		if !slices.Contains(offered, promise) {
			t.Errorf("a promise of %s is broken: %s", path, promise)
		}
	}
	for _, offer := range slices.Compact(slices.Sorted(slices.Values(offered))) {
		if !slices.Contains(promised, offer) {
			t.Errorf("if it is to be public for good, add to %s: %s", path, offer)
		}
	}
}

func TestPromisedFlags(t *testing.T) {
	t.Parallel()
	keeps(t, "flags", flagsOf(t, newFolder(t)))
}

var (
	helpFlag    = regexp.MustCompile(`(?m)^ +(?:(-\w), )?(--[\w-]+)( \S+)?  (?:.*\(default (\S+)\)$)?`)
	helpCommand = regexp.MustCompile(`(?m)^  ([a-z]+)  +[A-Z]`)
)

// flagsOf lists the flags in the help of a command, and of the commands under it.
func flagsOf(t *testing.T, dir folder, command ...string) (flags []string) {
	help := dir.run(t, append(slices.Clone(command), "--help")...).stdout
	for _, m := range helpFlag.FindAllStringSubmatch(help, -1) {
		short, long, takesValue, fallback := m[1], m[2], m[3] != "", m[4]
		words := slices.Concat([]string{"paygraph"}, command, []string{long})
		if takesValue {
			words = append(words, "VALUE")
		}
		if short != "" {
			words = append(words, "or", short)
		}
		if fallback != "" {
			words = append(words, "default", fallback)
		}
		flags = append(flags, strings.Join(words, " "))
	}
	for _, m := range helpCommand.FindAllStringSubmatch(help, -1) {
		flags = append(flags, flagsOf(t, dir, append(slices.Clone(command), m[1])...)...)
	}
	return flags
}

func TestPromisedExitCodes(t *testing.T) {
	dir := withStory(t)
	fixture.Write(t, dir.path("empty.txt"), "")
	fixture.Write(t, dir.path("broken.txt"), "broken\n")
	for args, want := range map[string]int{
		"--headless feed.txt":            0, // although a line is invalid
		"--headless empty.txt":           0,
		"--headless broken.txt":          1,
		"--headless missing.txt":         1,
		"--headless feed.txt --strict":   1,
		"--headless feed.txt --no-such":  2,
		"feed.txt":                       2, // without a terminal
		"explain feed.txt":               0,
		"explain feed.txt --line 9999":   1,
		"explain feed.txt --line 0":      2,
		"explain feed.txt --user Nobody": 1,
		"generate --count 1":             0,
		"generate --count -1":            2,
		"report":                         2,
		"report purchases broken.txt -":  1,
	} {
		if r := finish(t, dir.command(strings.Fields(args)...)); r.code != want {
			t.Errorf("paygraph %s: exit %d, want %d\n%s", args, r.code, want, r.stderr)
		}
	}
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT} {
		p := dir.start(t, "--headless", "--follow", "feed.txt", "-o", signal.String())
		dir.await(t, signal.String(), "1.00")
		if code := p.end(t, signal); code != 0 {
			t.Errorf("following until %s: exit %d", signal, code)
		}
	}
}

func TestPromisedJSONFields(t *testing.T) {
	dir := withStory(t)
	wrongDate := fixture.Payment(2e9, "Wrong", "Date") + fixture.Payment(30, "Too", "Late")
	fixture.Append(t, dir.path("feed.txt"), "\xff\n"+wrongDate)
	dir.run(t, "--headless", "feed.txt", "--rejects", "rejects", "--snapshots", "snapshots")
	dir.start(t, "--headless", "--follow", "live.txt", "--alert", "max_degree > 100", "--on-alert", "cat >> alert")
	dir.await(t, "log", "waiting")
	fixture.Write(t, dir.path("live.txt"), story)
	dir.await(t, "alert", "}\n")

	var fields []string
	add := func(name, value string) { fields = append(fields, fieldsOf(t, name, []byte(value))...) }
	addFirstLineOf := func(name string) {
		line, _, _ := strings.Cut(fixture.Read(t, dir.path(name)), "\n")
		add(name, line)
	}
	for _, name := range []string{"rejects", "snapshots", "alert"} {
		for line := range strings.Lines(fixture.Read(t, dir.path(name))) {
			add(name, line)
		}
	}
	for _, line := range []string{"525", "528"} {
		add("explain", dir.run(t, "explain", "feed.txt", "--json", "--line", line).stdout)
	}

	// The places of lines show only where their numbers are not enough.
	dir.run(t, "--headless", "feed.txt", "--sort", "--rejects", "rejects")
	addFirstLineOf("rejects")
	add("explain", dir.run(t, "explain", "feed.txt", "--json", "--sort").stdout)
	add("inspect", dir.run(t, "inspect", "feed.txt", "--json").stdout)

	shapes := dir.run(t, "generate", "--patterns", "--count", "300").stdout
	shapes = strings.ReplaceAll(shapes, `"amount"`, `"currency": "EUR", "amount"`)
	fixture.Write(t, dir.path("shapes.txt"), shapes+fixture.Payment(2e9, "No", "Amount"))
	runOnShapes := func(args ...string) string {
		return dir.run(t, append(args, "shapes.txt", "--amount-field", "amount", "--find", "cycle")...).stdout
	}
	runOnShapes("--headless", "--findings", "findings", "--alerts", "alerts", "--alert", "findings > 0", "--sort")
	addFirstLineOf("findings")
	addFirstLineOf("alerts")
	runOnShapes("--headless", "--snapshots", "snapshots")
	addFirstLineOf("snapshots")
	add("explain", runOnShapes("explain", "--json"))
	runOnShapes("accounts", "--find", "all,ring", "-o", "accounts.json")
	add("accounts", fixture.Read(t, dir.path("accounts.json")))
	add("user", runOnShapes("explain", "--json", "--line", "299", "--user", "Cycle-1a", "--hops", "3"))
	add("user", runOnShapes("explain", "--json", "--user", "Cycle-1a", "--window", "1s"))
	fixture.Write(t, dir.path("hub.txt"), fixture.FanOut(0, "Hub", query.TracedOfOne+1))
	add("user", dir.run(t, "explain", "hub.txt", "--json", "--user", "Hub", "--hops", "1").stdout)
	keeps(t, "json", fields)
}

// fieldsOf lists the path and the type of each string and number in a JSON value.
func fieldsOf(t *testing.T, path string, value json.RawMessage) (fields []string) {
	switch value[0] {
	case '{':
		var members map[string]json.RawMessage
		fixture.Must(t, json.Unmarshal(value, &members))
		for name, member := range members {
			fields = append(fields, fieldsOf(t, path+"."+name, member)...)
		}
		return fields
	case '[':
		var elements []json.RawMessage
		fixture.Must(t, json.Unmarshal(value, &elements))
		for _, element := range elements {
			fields = append(fields, fieldsOf(t, path+"[]", element)...)
		}
		return fields
	case '"':
		return []string{path + " string"}
	case 't', 'f':
		return []string{path + " boolean"}
	}
	return []string{path + " number"}
}

// scrape returns the metrics of the run that announced them in the file "log".
func (f folder) scrape(t *testing.T) string {
	t.Helper()
	f.await(t, "log", "/metrics\n")
	response, err := http.Get(regexp.MustCompile(`http://\S+`).FindString(fixture.Read(t, f.path("log"))))
	fixture.Must(t, err)
	page, err := io.ReadAll(response.Body)
	fixture.Must(t, err)
	fixture.Must(t, response.Body.Close())
	return string(page)
}

func TestPromisedMetrics(t *testing.T) {
	dir := withStory(t)
	topic := broker.NewTopic(t, 1)
	dir.start(t, "--headless", "--follow", "feed.txt", topic.URL(), "--alert", "users>0",
		"--on-alert", "true", "--find", "all", "--amount-field", "amount", "--metrics-addr", "127.0.0.1:0")
	fixture.Eventually(t, func() string { return fixture.Lacks(dir.scrape(t), topic.Name) })
	page := strings.ReplaceAll(dir.scrape(t), topic.Name, "TOPIC")
	keeps(t, "metrics", regexp.MustCompile(`(?m)^(# TYPE paygraph_.*|paygraph_\S+)`).FindAllString(page, -1))
}

func TestPromisedEngineAPI(t *testing.T) {
	t.Parallel()
	engine, err := importer.ForCompiler(token.NewFileSet(), "source", nil).Import("paygraph/engine")
	fixture.Must(t, err)
	describe := func(typ types.Type) string { return types.TypeString(typ, types.RelativeTo(engine)) }

	var api []string
	for _, name := range engine.Scope().Names() {
		switch object := engine.Scope().Lookup(name).(type) {
		case *types.Const:
			if object.Exported() {
				api = append(api, fmt.Sprintf("const %s %s = %s", name, describe(object.Type()), object.Val()))
			}
		case *types.TypeName:
			if object.Exported() {
				api = append(api, membersOf(object, describe)...)
			}
		default:
			if object.Exported() {
				api = append(api, name+" "+describe(object.Type()))
			}
		}
	}
	keeps(t, "engine", api)
}

// membersOf lists a type, its exported methods, and its exported fields with their positions,
// which a literal without keys depends on.
func membersOf(name *types.TypeName, describe func(types.Type) string) (members []string) {
	underlying := describe(name.Type().Underlying())
	if structure, ok := name.Type().Underlying().(*types.Struct); ok {
		underlying = "struct"
		for i := range structure.NumFields() {
			if field := structure.Field(i); field.Exported() {
				member := fmt.Sprintf("%s.%s %s, field %d", name.Name(), field.Name(), describe(field.Type()), i)
				members = append(members, member)
			}
		}
	}
	for method := range types.NewMethodSet(types.NewPointer(name.Type())).Methods() {
		if m := method.Obj(); m.Exported() {
			receiver := m.Type().(*types.Signature).Recv().Type()
			members = append(members, fmt.Sprintf("(%s).%s %s", describe(receiver), m.Name(), describe(m.Type())))
		}
	}
	return append(members, "type "+name.Name()+" "+underlying)
}
