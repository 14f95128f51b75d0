// Package mysql is the source that a MySQL or MariaDB database makes. It also creates such a database.
package mysql

import (
	"context"
	"database/sql"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"baseball/internal/lahman"
	"baseball/internal/spark"
)

// Spark reads a table as this many ranges of years, each on a connection of its own.
// The first and the last range are open-ended, so the bounds only share out the work.
const (
	partitions = 4
	firstYear  = 1871
	lastYear   = 2030
)

const jdbcDriver = "org.mariadb.jdbc.Driver"

// A Database has all the tables and columns that the reports need.
type Database struct {
	address Address
	tables  map[string]storedTable // by Lahman's name
}

// A storedTable spells a table and its columns as the database does.
type storedTable struct {
	name    string
	columns []string
	layout  lahman.Layout
}

// quoted returns the identifier of a column that the table has.
func (t storedTable) quoted(c lahman.Column) string { return quote(t.columns[t.layout[c.Name]]) }

// Open logs in and finds the tables, so that most mistakes show before Spark starts.
func Open(ctx context.Context, address Address) (*Database, error) {
	tables, err := findTables(ctx, address)
	if err != nil {
		return nil, address.explain(err)
	}
	return &Database{address: address, tables: tables}, nil
}

func findTables(ctx context.Context, address Address) (map[string]storedTable, error) {
	db, err := address.open(address.database)
	if err != nil {
		return nil, err
	}
	defer db.Close() //nolint:errcheck // nothing was written
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()

	names, err := queryStrings(ctx, db, "SHOW TABLES")
	if err != nil {
		return nil, err
	}
	tables := map[string]storedTable{}
	for _, table := range lahman.Tables {
		name, ok := spelling(names, table)
		if !ok {
			return nil, fmt.Errorf("the table %s is missing", table.Name)
		}
		columns, err := queryStrings(ctx, db, `
			SELECT column_name FROM information_schema.columns
			WHERE table_schema = DATABASE() AND table_name = ?
			ORDER BY ordinal_position`, name)
		if err != nil {
			return nil, err
		}
		layout, err := table.Locate(columns)
		if err != nil {
			return nil, fmt.Errorf("in the table %s, %w", name, err)
		}
		tables[table.Name] = storedTable{name: name, columns: columns, layout: layout}
	}
	return tables, nil
}

// spelling finds a table among the names in a database. Some dumps have them in lower case.
func spelling(names []string, table lahman.Table) (string, bool) {
	if slices.Contains(names, table.Name) {
		return table.Name, true
	}
	for _, name := range names {
		if strings.EqualFold(name, table.Name) {
			return name, true
		}
	}
	return "", false
}

// Layout says which of a table's columns the database has.
func (d *Database) Layout(table lahman.Table) lahman.Layout { return d.tables[table.Name].layout }

// Define makes a view of a table. The database only picks columns and ranges of years; it computes nothing.
func (d *Database) Define(ctx context.Context, session *spark.Session, table lahman.Table, view string) error {
	stored := d.tables[table.Name]
	var columns, types []string
	for _, column := range table.Columns {
		if stored.layout.Has(column) {
			columns = append(columns, stored.quoted(column)+" AS "+quote(column.Name))
			types = append(types, column.Name+" STRING")
		}
	}
	// Spark partitions only by a number, and a dump may hold years as text. So the year has a second name.
	columns = append(columns, stored.quoted(lahman.Year)+" AS partitionYear")
	types = append(types, "partitionYear INT")
	query := fmt.Sprintf("(SELECT %s FROM %s) AS needed", strings.Join(columns, ", "), quote(stored.name))

	return session.JDBC(ctx, view, append(d.address.jdbcOptions(), []spark.Option{
		{Name: "dbtable", Value: query},
		{Name: "customSchema", Value: strings.Join(types, ", ")},
		{Name: "partitionColumn", Value: "partitionYear"},
		{Name: "lowerBound", Value: strconv.Itoa(firstYear)},
		{Name: "upperBound", Value: strconv.Itoa(lastYear)},
		{Name: "numPartitions", Value: strconv.Itoa(partitions)},
		{Name: "fetchsize", Value: "10000"},         // or else the driver holds a whole partition
		{Name: "pushDownPredicate", Value: "false"}, // MySQL would compare without regard to case
	}...))
}

func (a Address) jdbcOptions() []spark.Option {
	return []spark.Option{
		// Spark picks its dialect by the scheme. With jdbc:mariadb it
		// would quote names as strings, and read each name as every value.
		{Name: "url", Value: "jdbc:mysql://" + a.hostPort + "/?permitMysqlScheme"},
		{Name: "driver", Value: jdbcDriver},
		{Name: "database", Value: a.database},
		{Name: "user", Value: a.user},
		{Name: "password", Value: a.password},
		{Name: "sslMode", Value: a.tls.jdbc},
		{Name: "allowPublicKeyRetrieval", Value: "true"}, // for MySQL 8's logins without TLS
		{Name: "tinyInt1isBit", Value: "false"},
		{Name: "yearIsDateType", Value: "false"},
		{Name: "connectTimeout", Value: strconv.FormatInt(connectTimeout.Milliseconds(), 10)},
		{Name: "socketTimeout", Value: strconv.FormatInt(silenceTimeout.Milliseconds(), 10)},
	}
}

// queryStrings returns the only column of a query's rows.
func queryStrings(ctx context.Context, db *sql.DB, query string, args ...any) ([]string, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close() //nolint:errcheck // rows.Err has the same
	var values []string
	for rows.Next() {
		var value string
		if err := rows.Scan(&value); err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, rows.Err()
}

// quote returns a name as an identifier of MySQL.
func quote(name string) string { return "`" + strings.ReplaceAll(name, "`", "``") + "`" }
