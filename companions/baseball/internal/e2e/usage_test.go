package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"baseball/internal/fixture"
)

func TestWrongUsage(t *testing.T) {
	for args, message := range map[string]string{
		"rnu":                      "Did you mean this? run",
		"run --source league":      "run needs --source and --out",
		"run --source a --out b c": `no use for "c"`,
		"run --source a --out b --date 2017-02-30":                  "is not a date",
		"run --source a --out b --date 2962-12-29":                  "--date 2962-12-29 is after tomorrow",
		"run --source a --out b --spark spark:7077":                 "sc://HOST:PORT",
		"run --source a --out gs://bucket":                          "s3://BUCKET/PREFIX, or a folder",
		"run --source a --out s3://":                                "s3://BUCKET/PREFIX",
		"run --source mysql://ann:" + password + "@db --out b":      "mysql://USER@HOST",
		"run --source postgres://ann:" + password + "@db/x --out b": "--source takes",
		"run mariadb://ann:" + password + "@db/x":                   "no use for",
		"load league":                  "load needs DIR and a mysql:// address",
		"links":                        "links needs DEST",
		"links reports --expires 200h": "from 1s to 168h",
	} {
		start(t, strings.Fields(args)...).exits(2, message)
	}
}

func TestFailuresWithoutServers(t *testing.T) {
	out := t.TempDir()
	file := filepath.Join(out, "file")
	fixture.Must(t, os.WriteFile(file, nil, 0o666))
	database := "mysql://ann:" + password + "@" + fixture.Nowhere + "/lahman"
	for _, c := range []struct {
		env         env
		source, out string
		message     string
	}{
		{nil, "no-folder", out, "no-folder: no such file or directory"},
		{nil, "ann:" + password + "@tcp(db)/lahman", out, "no such file or directory"},
		{nil, "testdata", out, "the table AllstarFull is missing"},
		{nil, database, out, "cannot reach the server"},
		{nil, league, file, "not a directory"},
		{nil, league, "s3://bucket/prefix", "no connection to the server"},
		{env{"AWS_PROFILE=nobody"}, league, "s3://bucket/prefix", "failed to get shared config profile, nobody"},
		{nil, onlyHeaders(t).Write(t), out, "AllstarFull.csv: it has a header, but no rows"},
		{nil, league, out, "SPARK_HOME is not set"},
		{env{"SPARK_HOME=" + out}, league, out, "has no bin/spark-submit"},
	} {
		c.env.start(t, "run", "--source", c.source, "--out", c.out).exits(1, c.message)
	}
	start(t, "run", "--source", league, "--out", out, "--spark", "sc://"+fixture.Nowhere).
		exits(1, "no Spark Connect server answers", "refused")
	start(t, "load", league, database).exits(1, "cannot reach the server")
}

func onlyHeaders(t *testing.T) fixture.Files {
	files := fixture.League(t)
	for name, content := range files {
		header, _, _ := strings.Cut(content, "\n")
		files[name] = header + "\n"
	}
	return files
}

func TestSQLScriptPointsToTheManual(t *testing.T) {
	const manual = "docs/mysql.md"
	_, err := os.Stat("../../" + manual)
	fixture.Must(t, err)

	database := "mysql://ann@" + fixture.Nowhere + "/lahman"
	for _, name := range []string{"lahman2016.sql", "LAHMAN.SQL.gz", "lahman2016-sql.zip"} {
		dir := fixture.Files{name: "CREATE TABLE Teams (yearID int);", "readme.txt": ""}.Write(t)
		script := filepath.Join(dir, name)
		start(t, "load", script, database).exits(1, name+" is an SQL script", manual)
		start(t, "load", dir, database).exits(1, name+" is an SQL script", manual)
		start(t, "run", "--source", script, "--out", t.TempDir()).exits(1, name+" is an SQL script", manual)
	}

	both := fixture.League(t)
	both["lahman2016.sql"] = ""
	start(t, "load", both.Write(t), database).exits(1, "cannot reach the server")
}
