//go:build !amd64 && !arm64

package engine

import "unsafe"

func prefetchAt(_, _, _, _ unsafe.Pointer) {}
