// Package prefetch has memory brought into the processor's cache, without waiting for it.
// Go has no way to say that but assembly. The engine has a copy, since it imports no package of this module.
package prefetch

import "unsafe"

// Four asks for the start of each of four values, since the call costs more than they do. Any may be nil.
func Four[A, B, C, D any](a *A, b *B, c *C, d *D) {
	at(unsafe.Pointer(a), unsafe.Pointer(b), unsafe.Pointer(c), unsafe.Pointer(d))
}

// Three is [Four] for three values.
func Three[A, B, C any](a *A, b *B, c *C) { Four(a, b, c, c) }

// Two is [Four] for two values.
func Two[A, B any](a *A, b *B) { Four(a, b, b, b) }

// One is [Four] for one value.
func One[A any](a *A) { Four(a, a, a, a) }
