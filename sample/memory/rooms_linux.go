package memory

import (
	"io/fs"
	"math"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sys/unix"
)

func rooms(heap idle) []room {
	root := os.DirFS("/")
	return slices.Concat(machineRooms(root, heap), groupRooms(root, heap), ulimitRooms(root, heap))
}

// machineRooms leaves swap out: a solve passes over all its weights at every step.
func machineRooms(root fs.FS, heap idle) []room {
	kilobytes, known := number(root, "proc/meminfo", "MemAvailable:")
	if !known {
		return nil
	}
	return []room{{kilobytes<<10 + heap.resident, "the machine"}}
}

// hierarchy names the files of one version of control groups.
type hierarchy struct{ mount, limit, usage, cachePrefix string }

var (
	version1 = hierarchy{"sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes", "total_"}
	version2 = hierarchy{"sys/fs/cgroup", "memory.max", "memory.current", ""}
)

func groupRooms(root fs.FS, heap idle) (found []room) {
	text, _ := fs.ReadFile(root, "proc/self/cgroup") // with no file there are no groups
	for line := range strings.Lines(string(text)) {
		_, line, _ = strings.Cut(strings.TrimSpace(line), ":")
		switch controllers, group, _ := strings.Cut(line, ":"); {
		case controllers == "":
			found = append(found, version2.rooms(root, group, heap)...)
		case slices.Contains(strings.Split(controllers, ","), "memory"):
			found = append(found, version1.rooms(root, group, heap)...)
		}
	}
	return found
}

// rooms reads a group and those above it, any of which may hold the limit.
// Cached files count as free, since the kernel drops them before it kills.
func (h hierarchy) rooms(root fs.FS, group string, heap idle) (found []room) {
	for group = path.Join("/", group); ; group = path.Dir(group) {
		file := func(name string) string { return path.Join(h.mount, group, name) }
		if limit, set := number(root, file(h.limit), ""); set && limit < unlimited {
			usage, _ := number(root, file(h.usage), "")
			active, _ := number(root, file("memory.stat"), h.cachePrefix+"active_file ")
			inactive, _ := number(root, file("memory.stat"), h.cachePrefix+"inactive_file ")
			found = append(found, room{limit - usage + active + inactive + heap.resident, "the control group"})
		}
		if group == "/" {
			return found
		}
	}
}

const (
	unlimited = math.MaxInt64 / 2 // the kernel writes "no limit" as a number near the largest
	arena     = 64 << 20          // Go takes addresses in steps of this size
)

func ulimitRooms(root fs.FS, heap idle) (found []room) {
	for _, u := range []struct {
		resource    int
		usage, name string
	}{
		{unix.RLIMIT_AS, "VmSize:", "ulimit -v"},
		{unix.RLIMIT_DATA, "VmData:", "ulimit -d"},
	} {
		var limit unix.Rlimit
		if unix.Getrlimit(u.resource, &limit) == nil && limit.Cur < unlimited {
			kilobytes, _ := number(root, "proc/self/status", u.usage)
			found = append(found, room{int64(limit.Cur) - kilobytes<<10 + heap.mapped - arena, u.name})
		}
	}
	return found
}

// number reads the number after key, on the first line of a file that starts with key.
func number(root fs.FS, name, key string) (value int64, found bool) {
	text, _ := fs.ReadFile(root, name) // a missing file holds no number
	for line := range strings.Lines(string(text)) {
		if rest, keyed := strings.CutPrefix(line, key); keyed {
			word, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			value, err := strconv.ParseInt(word, 10, 64)
			return value, err == nil
		}
	}
	return 0, false
}
