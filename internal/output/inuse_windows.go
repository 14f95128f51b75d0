package output

import "os"

// Windows removes no file that a process has open.

func markInUse(*os.File) {}

func removeUnused(path string) { _ = os.Remove(path) }
