//go:build amd64 || arm64

package engine

import "unsafe"

//go:noescape
func prefetchAt(a, b, c, d unsafe.Pointer)
