// Package panics keeps a fault in one goroutine from ending the process untidily.
package panics

import (
	"fmt"
	"runtime/debug"
)

// Recover turns a panic into an error, when it is deferred. A panic that got out of
// a goroutine would leave the dashboard's terminal raw, and the outputs half closed.
func Recover(err *error) {
	if r := recover(); r != nil {
		*err = fmt.Errorf("internal error: %v\n%s", r, debug.Stack())
	}
}
