package e2e

import (
	"crypto/rand"
	"database/sql"
	"fmt"
	"strings"
	"testing"

	_ "github.com/go-sql-driver/mysql"

	"baseball/internal/fixture"
)

// A database belongs to one test, and has a user of the same name.
type database struct {
	t       *testing.T
	name    string
	server  string
	address string  // with the password
	root    *sql.DB // may do anything on the server
}

// newDatabase makes the user, but not yet the database.
func newDatabase(t *testing.T) database {
	t.Helper()
	name := "t" + strings.ToLower(rand.Text()[:10])
	d := database{t: t, name: name, server: fixture.Need(t, "BASEBALL_TEST_MYSQL")}
	d.address = d.addressAt(d.server)
	var err error
	d.root, err = sql.Open("mysql", "root@tcp("+d.server+")/?multiStatements=true&interpolateParams=true")
	fixture.Must(t, err)
	t.Cleanup(func() { _ = d.root.Close() })
	const createUser = "CREATE USER %s@'127.0.0.1' IDENTIFIED BY ?; GRANT ALL ON %[1]s.* TO %[1]s@'127.0.0.1'"
	_, err = d.root.Exec(fmt.Sprintf(createUser, name), password)
	fixture.Must(t, err)
	return d
}

func loaded(t *testing.T, dir string) database {
	t.Helper()
	d := newDatabase(t)
	start(t, "load", dir, d.address).succeeds()
	return d
}

func (d database) addressAt(server string) string {
	return fmt.Sprintf("mysql://%s:%s@%s/%[1]s", d.name, password, server)
}

func (d database) exec(statements string) {
	d.t.Helper()
	_, err := d.root.Exec("USE " + d.name + "; " + statements)
	fixture.Must(d.t, err)
}

// value returns a query's only cell. In the query, DB stands for the database's name.
func (d database) value(query string) (cell string) {
	d.t.Helper()
	fixture.Must(d.t, d.root.QueryRow(strings.ReplaceAll(query, "DB", d.name)).Scan(&cell))
	return cell
}

func (d database) tables() string {
	return d.value(`
		SELECT coalesce(group_concat(table_name ORDER BY table_name), '')
		FROM information_schema.tables WHERE table_schema = 'DB'`)
}
