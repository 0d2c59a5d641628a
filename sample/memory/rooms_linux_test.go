package memory

import (
	"errors"
	"slices"
	"testing"
	"testing/fstest"
)

func TestControlGroupsAreReadUpToTheRoot(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  []int64
	}{
		"version 2, limited by a parent": {map[string]string{
			"proc/self/cgroup":                  "0::/job/step\n",
			"sys/fs/cgroup/job/step/memory.max": "max\n",
			"sys/fs/cgroup/job/memory.max":      "1000\n",
			"sys/fs/cgroup/job/memory.current":  "700\n",
			"sys/fs/cgroup/job/memory.stat":     "anon 400\ninactive_file 200\nactive_file 100\n",
		}, []int64{605}},
		"version 1, in a container that sees only its own group": {map[string]string{
			"proc/self/cgroup":                           "5:cpu,cpuacct:/other\n4:memory:/docker/abc\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "2000\n",
			"sys/fs/cgroup/memory/memory.usage_in_bytes": "500\n",
			"sys/fs/cgroup/memory/memory.stat":           "inactive_file 1\ntotal_inactive_file 50\n",
		}, []int64{1555}},
		"version 1, with no limit": {map[string]string{
			"proc/self/cgroup":                           "4:memory:/\n",
			"sys/fs/cgroup/memory/memory.limit_in_bytes": "9223372036854771712\n",
		}, nil},
		"no groups": {},
	} {
		root := fstest.MapFS{}
		for path, text := range c.files {
			root[path] = &fstest.MapFile{Data: []byte(text)}
		}
		var got []int64
		for _, r := range groupRooms(root, idle{resident: 5, mapped: 9}) {
			got = append(got, r.bytes)
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", name, got, c.want)
		}
	}
}

func TestParallelismIsLoweredToFit(t *testing.T) {
	free := Available()
	for bytes, want := range map[int64]int{0: 3, free / 100: 3, free * 3 / 10: 2, free * 7 / 10: 1, free * 3: 0} {
		if got, err := Parallel(3, bytes); got != want || errors.Is(err, ErrShort) != (want == 0) {
			t.Errorf("jobs of %d bytes in %d: got %d, %v; want %d", bytes, free, got, err, want)
		}
	}
}
