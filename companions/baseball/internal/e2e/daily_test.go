package e2e

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"baseball/internal/fixture"
	"baseball/internal/lahman"
	s3store "baseball/internal/publish/s3"
)

// TestDailyJob follows one database and one bucket through good and bad days.
func TestDailyJob(t *testing.T) {
	db := loaded(t, league)
	out, s3 := newPrefix(t)
	want := leagueReports(t)

	db.exec("SET GLOBAL log_output = 'TABLE', general_log = 1")
	summary := s3.run(t, db.address, out).succeeds()
	db.exec("SET GLOBAL general_log = 0")
	same(t, want, s3.download(t, out))

	t.Run("summary", func(t *testing.T) {
		want, err := os.ReadFile("testdata/summary.txt")
		fixture.Must(t, err)
		same(t, string(want), strings.Replace(summary, out, "DEST", 1))
	})

	t.Run("each table is read once, in partitions, with only the needed columns", func(t *testing.T) {
		const reads = "SELECT count(*) FROM mysql.general_log " +
			"WHERE user_host LIKE '%DB%' AND argument NOT LIKE '%1=0%' AND argument "
		same(t, "28", db.value(reads+"LIKE '%AS needed %WHERE %partitionYear%'"))
		same(t, "0", db.value(reads+"RLIKE '`name`|`ERA`|GROUP BY|JOIN|[*] FROM'"))
	})

	t.Run("the bucket serves the page", func(t *testing.T) { wantPage(t, out, want) })

	// All of these days have a correction, which none may publish.
	db.exec("UPDATE Salaries SET salary = 13000 WHERE yearID = 1960")
	sparkServer := strings.TrimPrefix(fixture.Need(t, "BASEBALL_TEST_SPARK"), "sc://")
	s3Server := strings.TrimPrefix(os.Getenv("AWS_ENDPOINT_URL"), "http://")
	for name, fail := range map[string]func(*testing.T){
		"the database dies": func(t *testing.T) {
			dying := db.addressAt(dyingAt(t, db.server, "utility01"))
			s3.run(t, dying, out).exits(1, "reading Fielding", "mysql://", "connect")
		},
		"Spark cannot reach the database": func(t *testing.T) {
			dying := db.addressAt(dyingAt(t, db.server, "WHERE 1=0"))
			s3.run(t, dying, out).exits(1, "reading AllstarFull", "mysql://", "connect")
		},
		"Spark dies": func(t *testing.T) {
			dying := "sc://" + dyingAt(t, sparkServer, "Fielding_trimmed")
			s3.run(t, db.address, out, "--spark", dying).exits(1, "lost the Spark server")
		},
		"S3 dies": func(t *testing.T) {
			dying := env{"AWS_ENDPOINT_URL=http://" + dyingAt(t, s3Server, day+"/pitching.csv")}
			dying.run(t, db.address, out).exits(1, "pitching.csv", "no connection to the server", "may mix two runs")
		},
		"ctrl+c": func(t *testing.T) {
			p := s3.run(t, db.address, out)
			p.reaches("reading Fielding")
			fixture.Must(t, p.Process.Signal(os.Interrupt))
			p.exits(1, "interrupted")
		},
	} {
		t.Run(name, func(t *testing.T) {
			fail(t)
			same(t, want, s3.download(t, out))
			same(t, want, s3.download(t, out, "--date", day))
		})
	}

	// Before the next day, someone imports all the data a second time.
	for _, table := range lahman.Tables {
		db.exec(fmt.Sprintf("INSERT INTO %s SELECT * FROM %[1]s", table.Name))
	}
	summary = s3.run(t, db.address, out, "--date", nextDay).succeeds()

	t.Run("a repeated row counts once", func(t *testing.T) {
		corrected := leagueReports(t).Replace(t, "average-salaries.csv", "12,000", "13,000")
		same(t, corrected, s3.download(t, out))
		wantText(t, summary, " 13  Salaries rows that repeat another, which counts once\n")
	})

	t.Run("the day that S3 interrupted is whole again", func(t *testing.T) {
		for name, content := range want {
			same(t, content, fixture.Download(t, presigned(t, out, day+"/"+name)))
		}
		wantText(t, summary, day+" was left half replaced by an earlier run, and is whole again\n")
	})

	t.Run("Spark shows no password", wantNoPasswordInSpark)
}

// presigned returns a link to any file in a bucket.
func presigned(t *testing.T, out, key string) string {
	t.Helper()
	address, err := s3store.ParseAddress(out)
	fixture.Must(t, err)
	store, err := s3store.Open(t.Context(), address)
	fixture.Must(t, err)
	link, err := store.Link(t.Context(), key, time.Hour)
	fixture.Must(t, err)
	return link
}

// wantPage checks that a browser would show the page at the top of a bucket, with a table for each report.
func wantPage(t *testing.T, out string, reports fixture.Files) {
	link := presigned(t, out, "index.html")
	response, err := http.Get(link)
	fixture.Must(t, err)
	fixture.Must(t, response.Body.Close())
	same(t, "text/html; charset=utf-8", response.Header.Get("Content-Type"))
	same(t, "no-cache", response.Header.Get("Cache-Control"))

	page := fixture.Download(t, link)
	same(t, len(reports), strings.Count(page, "<table>"))
	wantText(t, page, "<td>500,001</td>")
}

// wantNoPasswordInSpark looks in each place where the server shows the requests that it got.
func wantNoPasswordInSpark(t *testing.T) {
	servers := fixture.Need(t, "BASEBALL_TEST_SERVERS")
	ui := fixture.Need(t, "BASEBALL_TEST_SPARK_UI")
	eventLogs, err := filepath.Glob(filepath.Join(servers, "events", "local-*"))
	fixture.Must(t, err)
	same(t, 1, len(eventLogs))

	for _, link := range []string{
		ui + "/connect/?sqlstat.pageSize=1000",
		"file://" + eventLogs[0],
		"file://" + filepath.Join(servers, "spark.log"),
	} {
		text := fixture.Download(t, link)
		if !strings.Contains(text, "partitionYear") {
			t.Errorf("%s shows nothing of these runs", link)
		}
		if strings.Contains(text, plainPart) {
			t.Errorf("%s shows the password", link)
		}
	}
}

func TestS3Refusals(t *testing.T) {
	out, s3 := newPrefix(t)
	s3.start(t, "links", out).exits(1, "nothing is published")
	s3.run(t, league, "s3://no-such-bucket/reports").exits(1, "the bucket does not exist")
	append(s3, "AWS_SECRET_ACCESS_KEY="+password).run(t, league, out).exits(1, "SignatureDoesNotMatch")
}
