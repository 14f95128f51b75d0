package cli

import (
	"context"
	"errors"
	"os"
	"strings"

	"baseball/internal/publish"
	outfolder "baseball/internal/publish/folder"
	"baseball/internal/publish/s3"
	"baseball/internal/source"
	"baseball/internal/source/folder"
	"baseball/internal/source/mysql"
)

// An opener reaches a source, a store or a server whose address is well-formed.
// Parsing comes first, so that wrong usage is told before anything is tried.
type opener[T any] func(context.Context) (T, error)

func parseSource(text string) (opener[source.Source], error) {
	switch {
	case strings.HasPrefix(text, "mysql:"):
		address, err := parseDatabase(text)
		return func(ctx context.Context) (source.Source, error) { return mysql.Open(ctx, address) }, err
	case isFolder(text):
		return func(ctx context.Context) (source.Source, error) { return folder.Open(ctx, text) }, nil
	default:
		return nil, errors.New("--source takes mysql://USER@HOST/DATABASE, or a folder")
	}
}

func parseDatabase(text string) (mysql.Address, error) {
	return mysql.ParseAddress(text, os.Getenv(passwordVariable))
}

func parseDestination(text string) (opener[publish.Store], error) {
	switch {
	case strings.HasPrefix(text, "s3:"):
		address, err := s3.ParseAddress(text)
		return func(ctx context.Context) (publish.Store, error) { return s3.Open(ctx, address) }, err
	case isFolder(text):
		return func(context.Context) (publish.Store, error) { return outfolder.Store(text), nil }, nil
	default:
		return nil, errors.New("the destination is s3://BUCKET/PREFIX, or a folder")
	}
}

func isFolder(text string) bool { return text != "" && !strings.Contains(text, "://") }

// A dayFlag is the value of --date.
type dayFlag struct{ day publish.Day }

func (f *dayFlag) Type() string   { return "DAY" }
func (f *dayFlag) String() string { return string(f.day) }

func (f *dayFlag) Set(text string) (err error) {
	f.day, err = publish.ParseDay(text)
	return err
}
