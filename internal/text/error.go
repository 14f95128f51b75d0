package text

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// Cannot words a file error as "cannot read feed.txt: permission denied", without
// the name of the system call or of a temporary file. It returns nil for nil.
func Cannot(verb, name string, err error) error {
	if err == nil {
		return nil
	}
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		err = e.Err
	} else if e, ok := errors.AsType[*os.LinkError](err); ok {
		err = e.Err
	}
	return fmt.Errorf("cannot %s %s: %w", verb, name, err)
}
