//go:build !linux || !cgo

package early

// spareAddresses is needed only where the GNU C library is linked.
func spareAddresses() {}
