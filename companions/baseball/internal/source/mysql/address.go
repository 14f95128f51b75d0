package mysql

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	driver "github.com/go-sql-driver/mysql"
)

const (
	defaultPort    = "3306"
	connectTimeout = 30 * time.Second
	silenceTimeout = 10 * time.Minute // after which a server counts as dead
)

// An Address names a database, and how to log in to it.
type Address struct {
	user, password     string
	hostPort, database string
	tls                tlsMode
}

// A tlsMode is a value of ssl-mode, in the words of each driver.
type tlsMode struct{ goDriver, jdbc string }

var noTLS = tlsMode{"false", "disable"}

var tlsModes = map[string]tlsMode{
	"DISABLED":        noTLS,
	"REQUIRED":        {"skip-verify", "trust"},
	"VERIFY_IDENTITY": {"true", "verify-full"},
}

// ParseAddress reads mysql://USER@HOST[:PORT]/DATABASE[?ssl-mode=MODE]. No error quotes the text.
func ParseAddress(text, password string) (Address, error) {
	u, err := url.Parse(text)
	if err != nil || !isComplete(u) {
		return Address{}, errors.New("a database is given as mysql://USER@HOST[:PORT]/DATABASE")
	}
	mode := "DISABLED"
	for name, values := range u.Query() {
		if name != "ssl-mode" {
			return Address{}, fmt.Errorf("a mysql:// address takes ssl-mode, but no %s", name)
		}
		mode = strings.ToUpper(values[0])
	}
	tls, ok := tlsModes[mode]
	if !ok {
		return Address{}, errors.New("ssl-mode is DISABLED, REQUIRED or VERIFY_IDENTITY")
	}
	return Address{
		user:     u.User.Username(),
		password: password,
		hostPort: net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), defaultPort)),
		database: strings.Trim(u.Path, "/"),
		tls:      tls,
	}, nil
}

func isComplete(u *url.URL) bool {
	return u.Scheme == "mysql" && u.User.Username() != "" && u.Hostname() != "" && strings.Trim(u.Path, "/") != ""
}

// String returns the address without its password.
func (a Address) String() string {
	return fmt.Sprintf("mysql://%s@%s/%s", a.user, a.hostPort, a.database)
}

// open returns a pool of connections that use the given database, or none if that is "".
func (a Address) open(database string) (*sql.DB, error) {
	config := driver.NewConfig()
	config.User = a.user
	config.Passwd = a.password
	config.Net = "tcp"
	config.Addr = a.hostPort
	config.DBName = database
	config.TLSConfig = a.tls.goDriver
	config.Timeout = connectTimeout
	config.ReadTimeout = silenceTimeout
	config.WriteTimeout = silenceTimeout
	config.InterpolateParams = true
	config.Logger = &driver.NopLogger{}
	connector, err := driver.NewConnector(config)
	if err != nil {
		return nil, err
	}
	return sql.OpenDB(connector), nil
}
