package mysql

import (
	"strings"
	"testing"

	driver "github.com/go-sql-driver/mysql"

	"baseball/internal/fixture"
)

func TestParseAddress(t *testing.T) {
	for text, want := range map[string]string{
		"mysql://ann@db/lahman":                        "mysql://ann@db:3306/lahman",
		"mysql://ann@[::1]:4/lahman/":                  "mysql://ann@[::1]:4/lahman",
		"mysql://ann@db/my%20league?ssl-mode=required": "mysql://ann@db:3306/my league",
	} {
		if got, err := ParseAddress(text, "secret"); err != nil || got.String() != want {
			t.Errorf("%s: got %s, %v; want %s", text, got, err, want)
		}
	}
	for text, want := range map[string]string{
		"mysql://db/lahman":                     "mysql://USER@HOST",
		"mysql://ann@db":                        "mysql://USER@HOST",
		"mysql://ann@db:port/lahman":            "mysql://USER@HOST",
		"postgres://ann@db/lahman":              "mysql://USER@HOST",
		"mysql://ann@db/lahman?password=secret": "takes ssl-mode, but no password",
		"mysql://ann@db/lahman?ssl-mode=maybe":  "ssl-mode is DISABLED",
	} {
		_, err := ParseAddress(text, "secret")
		fixture.WantError(t, err, want)
	}
}

func TestAdviceNamesSSLMode(t *testing.T) {
	for _, c := range []struct {
		mode string
		err  error
		want bool
	}{
		{"DISABLED", &driver.MySQLError{Number: 1045}, true},
		{"DISABLED", &driver.MySQLError{Number: 3159}, true},
		{"REQUIRED", driver.ErrNoTLS, true},
		{"REQUIRED", &driver.MySQLError{Number: 1045}, false},
	} {
		address, err := ParseAddress("mysql://ann@db/lahman?ssl-mode="+c.mode, "secret")
		fixture.Must(t, err)
		if message := address.explain(c.err).Error(); strings.Contains(message, "ssl-mode") != c.want {
			t.Errorf("%v with %s gives: %s", c.err, c.mode, message)
		}
	}
}

func TestColumnTypesKeepEveryCell(t *testing.T) {
	for cells, want := range map[string]string{
		"1,,-20":                 "INT",
		"":                       "VARCHAR(255)",
		"1,007":                  "VARCHAR(255)",
		"2.50,1":                 "VARCHAR(255)",
		"inf,1":                  "VARCHAR(255)",
		"3000000000":             "VARCHAR(255)",
		strings.Repeat("é", 255): "VARCHAR(255)",
		strings.Repeat("é", 256): "LONGTEXT",
	} {
		var c column
		for cell := range strings.SplitSeq(cells, ",") {
			c.observe(cell)
		}
		if got := c.sqlType(); got != want {
			t.Errorf("%.20s: got %s, want %s", cells, got, want)
		}
	}
}
