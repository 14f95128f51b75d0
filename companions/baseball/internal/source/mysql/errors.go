package mysql

import (
	"context"
	"crypto/tls"
	sqldriver "database/sql/driver"
	"errors"
	"fmt"
	"net"
	"regexp"
	"strings"

	driver "github.com/go-sql-driver/mysql"
)

// The server's numbers for its errors.
const (
	accessDenied = 1045 // a wrong user or password, or a user who needs TLS and came without
	tlsRequired  = 3159 // the server takes no connection without TLS
)

const addTLS = "add ?ssl-mode=VERIFY_IDENTITY or ?ssl-mode=REQUIRED to the address"

// explain adds the address to an error of the Go driver, and what the user can do about it.
func (a Address) explain(err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*driver.MySQLError](err); ok {
		return fmt.Errorf("%s: %s", a, a.withAdvice(e))
	}
	if errors.Is(err, driver.ErrNoTLS) {
		return fmt.Errorf("%s: ssl-mode asks for TLS, and the server offers none", a)
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return fmt.Errorf("%s: %w; trust its issuer, or accept any certificate with ssl-mode=REQUIRED", a, err)
	}
	network, isNetwork := errors.AsType[*net.OpError](err)
	if isNetwork && network.Op == "dial" {
		return fmt.Errorf("%s: cannot reach the server: %w", a, network.Err)
	}
	if isNetwork || errors.Is(err, driver.ErrInvalidConn) || errors.Is(err, sqldriver.ErrBadConn) {
		return fmt.Errorf("%s: lost the connection to the server", a)
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%s: the server does not answer", a)
	}
	return fmt.Errorf("%s: %w", a, err)
}

// withAdvice returns the server's message, and what may mend a refused login.
func (a Address) withAdvice(e *driver.MySQLError) string {
	const checkLogin = "check the user, and the password in MYSQL_PWD"
	switch {
	case e.Number == accessDenied && a.tls == noTLS:
		return fmt.Sprintf("%s; %s; if the user or the server needs TLS, %s", e.Message, checkLogin, addTLS)
	case e.Number == accessDenied:
		return e.Message + "; " + checkLogin
	case e.Number == tlsRequired:
		return e.Message + "; " + addTLS
	default:
		return e.Message
	}
}

// lostConnection matches the ways in which the JDBC driver says so.
var lostConnection = regexp.MustCompile(`ConnectionException|Socket|Could not connect|end of stream|while streaming`)

// Explain names the cause of an error that Spark had with the database. Java's exceptions arrive only as text.
func (d *Database) Explain(err error) error {
	switch text := err.Error(); {
	case strings.Contains(text, jdbcDriver):
		return fmt.Errorf("the Spark server lacks the JDBC driver; put MariaDB Connector/J in its jars folder: %w", err)
	case strings.Contains(text, "FAILED_JDBC.CONNECTION"):
		return fmt.Errorf("%s: Spark cannot connect to it; "+
			"the server has gone, or Spark's hosts may not reach it at this address", d.address)
	case lostConnection.MatchString(text):
		return fmt.Errorf("%s: Spark lost the connection to the server: %w", d.address, err)
	default:
		return err
	}
}
