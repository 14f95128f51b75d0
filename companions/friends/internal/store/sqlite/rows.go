package sqlite

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"encoding/json"
	"errors"

	"friends/internal/rules"
)

// A querier is a database or a transaction.
type querier interface {
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

// inList follows IN, in a statement whose one argument is an idList.
const inList = `(SELECT value FROM json_each(?1))`

// An idList is any number of ids as one argument.
type idList []rules.UserID

func (ids idList) Value() (driver.Value, error) {
	if len(ids) == 0 {
		return "[]", nil // A nil list would be null, for which json_each gives one row.
	}
	text, err := json.Marshal([]rules.UserID(ids))
	return string(text), err
}

// selectIDs runs a query whose one column is an id.
func selectIDs(ctx context.Context, db querier, query string, args ...any) ([]rules.UserID, error) {
	rows, err := db.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, err
	}
	var ids []rules.UserID
	err = eachRow(rows, func() error {
		var id rules.UserID
		err := rows.Scan(&id)
		ids = append(ids, id)
		return err
	})
	return ids, err
}

// eachRow calls scan for each row of a query's result, and closes it.
func eachRow(rows *sql.Rows, scan func() error) error {
	for rows.Next() {
		if err := scan(); err != nil {
			return errors.Join(err, rows.Close())
		}
	}
	return rows.Err()
}
