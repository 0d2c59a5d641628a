//go:build !unix

package main

import "os"

// whenReaderLeaves needs poll, so here a lost reader shows only at the next write.
func whenReaderLeaves(*os.File, func()) {}
