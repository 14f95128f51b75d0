//go:build amd64 || arm64

package prefetch

import "unsafe"

//go:noescape
func at(a, b, c, d unsafe.Pointer)
