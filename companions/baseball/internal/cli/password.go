package cli

import (
	"fmt"
	"net/url"
	"os"
	"regexp"
	"slices"
	"syscall"
)

// passwordVariable holds the database's password, as it does for MySQL's own client.
const passwordVariable = "MYSQL_PWD"

// withPassword matches an address with a password. That runs to the last @, so it may hold any character.
// run.sh follows the same rule.
var withPassword = regexp.MustCompile(`(?s)^((?:--source=)?mysql://[^:/]*):(.*)(@[^@]*)$`)

// hidePassword returns at once unless an argument has a password, which anyone could read in the list
// of processes. Then it replaces this process with one that has the password in its environment.
func hidePassword(args []string) error {
	args, password, found := cutPassword(args)
	if !found {
		return nil
	}
	err := restart(args, password)
	return fmt.Errorf("cannot take the password off the command line; give it in %s: %w", passwordVariable, err)
}

// restart returns only if it fails.
func restart(args []string, password string) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.Setenv(passwordVariable, password); err != nil {
		return err
	}
	return syscall.Exec(program, append([]string{os.Args[0]}, args...), os.Environ())
}

func cutPassword(args []string) (without []string, password string, found bool) {
	without = slices.Clone(args)
	for i, arg := range args {
		if match := withPassword.FindStringSubmatch(arg); match != nil {
			without[i] = match[1] + match[3]
			password = match[2]
			found = true
		}
	}
	if decoded, err := url.PathUnescape(password); err == nil {
		password = decoded
	}
	return without, password, found
}
