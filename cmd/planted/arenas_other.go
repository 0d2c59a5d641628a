//go:build !linux || !cgo

package main

// spareAddresses is needed only where the GNU C library is linked.
func spareAddresses() {}
