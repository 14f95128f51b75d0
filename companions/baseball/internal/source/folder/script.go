package folder

import (
	"fmt"
	"os"
	"regexp"
	"strings"
)

// sqlScript matches the names under which the data is published as SQL, such as lahman2016-sql.zip.
var sqlScript = regexp.MustCompile(`(?i)[.-]sql(\.gz|\.zip)?$`)

// scriptInstead returns the name of an SQL script in a folder that has no CSV files.
func scriptInstead(entries []os.DirEntry) (name string, ok bool) {
	for _, entry := range entries {
		if strings.Contains(strings.ToLower(entry.Name()), ".csv") {
			return "", false
		}
		if sqlScript.MatchString(entry.Name()) {
			name = entry.Name()
		}
	}
	return name, name != ""
}

func scriptError(path string) error {
	return fmt.Errorf("%s is an SQL script, not a folder of CSV files; "+
		"import it with MySQL's own client, as docs/mysql.md shows, and give run that database", path)
}
