// Package spark runs SQL on a Spark Connect server, and can start such a server.
// It is the only package that imports Apache's Go client, which is experimental.
package spark

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/apache/arrow-go/v18/arrow"
	"github.com/apache/spark-connect-go/spark/sql"
)

// A Session holds views and functions on a server, apart from those of its other users.
type Session struct {
	client  sql.SparkSession
	channel *connection
	cached  []string // views, whose memory the server does not free by itself
}

// An Option is a setting of a session or a data source.
type Option struct{ Name, Value string }

// settings are those that results depend on, so a server's own must not apply.
var settings = []Option{
	{"spark.sql.ansi.enabled", "true"}, // an overflow fails, and does not give NULL
	{"spark.sql.caseSensitive", "false"},
	{"spark.sql.decimalOperations.allowPrecisionLoss", "true"},
	{"spark.sql.files.ignoreCorruptFiles", "false"},
	{"spark.sql.files.ignoreMissingFiles", "false"},
	{"spark.sql.parser.escapedStringLiterals", "false"},
	{"spark.sql.variable.substitute", "false"}, // ${...} in a path stays as it is
}

// Connect opens a session, which the caller must close.
func Connect(ctx context.Context, server Address) (*Session, error) {
	channel := &connection{server: server}
	client, err := sql.NewSessionBuilder().WithChannelBuilder(channel).Build(ctx)
	if err != nil {
		return nil, err
	}
	s := &Session{client: client, channel: channel}
	if err := s.configure(ctx); err != nil {
		_ = channel.conn.Close()
		return nil, fmt.Errorf("no Spark Connect server answers at %s: %s", server, cause(err))
	}
	return s, nil
}

func (s *Session) configure(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	for _, setting := range settings {
		if err := s.client.Config().Set(ctx, setting.Name, setting.Value); err != nil {
			return err
		}
	}
	return s.redactPasswords(ctx)
}

// Close frees what the session holds on the server, if that can still be reached.
func (s *Session) Close() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	for _, view := range s.cached {
		_ = s.Exec(ctx, "UNCACHE TABLE "+view)
	}
	_ = s.channel.releaseSession(ctx)
	_ = s.channel.conn.Close()
}

// Exec runs a statement that has no result.
func (s *Session) Exec(ctx context.Context, statement string) error {
	_, err := s.client.Sql(ctx, statement)
	return s.explain(err)
}

// View defines a view whose query runs each time that it is needed.
func (s *Session) View(ctx context.Context, view, query string) error {
	return s.Exec(ctx, fmt.Sprintf("CREATE TEMPORARY VIEW %s AS %s", view, query))
}

// Snapshot defines a view whose query runs once, when it is first needed.
func (s *Session) Snapshot(ctx context.Context, view, query string) error {
	// A server shares its cache among sessions, and matches by query. Without the
	// random column, this run could get the rows that a killed one left there.
	unique := fmt.Sprintf("SELECT *, %s AS snapshot FROM (%s)", Quote(rand.Text()), query)
	s.cached = append(s.cached, view)
	return s.Exec(ctx, fmt.Sprintf("CACHE LAZY TABLE %s AS %s", view, unique))
}

// JDBC defines a view of a table in a database. The options are never part of a statement,
// which errors would quote, and the server hides the one named password wherever it shows them.
func (s *Session) JDBC(ctx context.Context, view string, options []Option) error {
	reader := s.client.Read().Format("jdbc")
	for _, option := range options {
		reader = reader.Option(option.Name, option.Value)
	}
	frame, err := reader.Load("")
	if err != nil {
		return s.explain(err)
	}
	return s.explain(frame.CreateOrReplaceTempView(ctx, view))
}

// A Result is a query's answer, as text. NULL is the empty string.
type Result struct {
	Columns []string
	Rows    [][]string
}

// Query runs a query, which must give only strings and integers: the client drops a decimal's trailing zeros.
func (s *Session) Query(ctx context.Context, query string) (Result, error) {
	frame, err := s.client.Sql(ctx, query)
	if err != nil {
		return Result{}, s.explain(err)
	}
	table, err := frame.ToArrow(ctx)
	if err != nil {
		return Result{}, s.explain(err)
	}
	if *table == nil {
		return Result{}, errors.New("the Spark server ended a query without a result")
	}
	defer (*table).Release()
	return asText(*table), nil
}

func asText(table arrow.Table) Result {
	result := Result{Rows: make([][]string, table.NumRows())}
	for i, field := range table.Schema().Fields() {
		result.Columns = append(result.Columns, field.Name)
		row := 0
		for _, chunk := range table.Column(i).Data().Chunks() {
			for j := range chunk.Len() {
				cell := ""
				if chunk.IsValid(j) {
					cell = strings.Clone(chunk.ValueStr(j)) // it points into the table's buffer
				}
				result.Rows[row] = append(result.Rows[row], cell)
				row++
			}
		}
	}
	return result
}

// Quote returns text as a string literal of Spark SQL.
func Quote(text string) string {
	return "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'"
}
