package file

import (
	"os"
	"path/filepath"
	"strings"
)

// IsMany reports whether an argument is a folder or a pattern, and not the path of one input.
func IsMany(arg string) bool { return parseArgument(arg).isMany() }

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func hasWildcard(arg string) bool { return strings.ContainsAny(arg, "*?[") }

// escapeWildcards returns the pattern that matches only a path. It uses brackets, since Windows has no other escape.
func escapeWildcards(path string) string {
	if filepath.Separator != '\\' {
		path = strings.ReplaceAll(path, `\`, `\\`)
	}
	return strings.NewReplacer("*", "[*]", "?", "[?]", "[", "[[]").Replace(path)
}

// An argument is a path, a folder or a pattern, as it was found to be at the start.
type argument struct {
	text                string
	isFolder, isPattern bool
}

// parseArgument takes an argument for a pattern only if nothing has that very name.
func parseArgument(arg string) argument {
	a := argument{text: filepath.Clean(arg)}
	info, err := os.Stat(arg)
	if err == nil {
		a.isFolder = info.IsDir()
	} else {
		a.isPattern = hasWildcard(arg)
	}
	return a
}

func (a argument) isMany() bool { return a.isFolder || a.isPattern }

// matches reports whether a folder or a pattern stands for a path.
func (a argument) matches(path string) bool {
	if a.isPattern {
		ok, _ := filepath.Match(a.text, path)
		return ok
	}
	return a.isFolder && filepath.Dir(path) == a.text
}

// expand returns the paths that a folder or a pattern holds now.
func (a argument) expand() ([]string, error) {
	if a.isPattern {
		return filepath.Glob(a.text)
	}
	entries, err := os.ReadDir(a.text)
	paths := make([]string, len(entries))
	for i, e := range entries {
		paths[i] = filepath.Join(a.text, e.Name())
	}
	return paths, err
}
