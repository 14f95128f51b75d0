//go:build !amd64 && !arm64

package prefetch

import "unsafe"

func at(_, _, _, _ unsafe.Pointer) {}
