package output

import "os"

// takesWrites knows only whether a file or a folder is there.
func takesWrites(path string) error {
	_, err := os.Stat(path)
	return err
}
