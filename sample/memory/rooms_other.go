//go:build !linux && !darwin && !windows

package memory

func rooms(idle) []room { return nil }
