package cli

import (
	"fmt"
	"os"
	"strconv"
	"time"

	"github.com/spf13/pflag"

	"friends/internal/jsonl"
	"friends/internal/rules"
)

const defaultServer = "127.0.0.1:7070"

// A timeFlag is a moment, or nil if the flag was not given.
type timeFlag struct {
	time *time.Time
}

func (f *timeFlag) Type() string { return "TIME" }

func (f *timeFlag) String() string {
	if f.time == nil {
		return ""
	}
	return f.time.Format(time.RFC3339)
}

func (f *timeFlag) Set(text string) error {
	t, err := jsonl.ParseTime(text)
	f.time = &t
	return err
}

func addMetricsFlag(flags *pflag.FlagSet, address *string) {
	flags.StringVar(address, "metrics", "", "serve Prometheus metrics at `HOST:PORT`/metrics")
}

func parseUsers(args []string) ([]rules.UserID, error) {
	users := make([]rules.UserID, len(args))
	for i, arg := range args {
		id, err := strconv.ParseInt(arg, 10, 64)
		if err != nil {
			return nil, usagef("%q is not a user: want a whole number", arg)
		}
		users[i] = rules.UserID(id)
	}
	return users, nil
}

// parseFile reads a small file, such as a key, and names it in any error.
func parseFile[T any](path string, parse func([]byte) (T, error)) (result T, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return result, err
	}
	result, err = parse(data)
	if err != nil {
		return result, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}
