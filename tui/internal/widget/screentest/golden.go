package screentest

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
)

var update = flag.Bool("update", false, "rewrite the golden frames")

// timing matches a measured time with the blanks around it, which vary with it.
var timing = regexp.MustCompile(" *[0-9.]+\u00a0(ms|s|min)\\b *")

// Golden lets the jobs end, and compares the frame with the one in testdata,
// at the sizes that a screen has in terminals of 80×24 and 120×36.
func (d *Driver) Golden(name string) {
	d.t.Helper()
	for _, size := range [][2]int{{80, 24}, {120, 36}} {
		d.Width, d.Height = size[0], size[1]-2
		d.Settle()
		got := timing.ReplaceAllString(d.Text(), " <time> ") + "\n"
		path := filepath.Join("testdata", fmt.Sprintf("%s-%dx%d.txt", name, size[0], size[1]))
		if *update {
			if err := os.WriteFile(path, []byte(got), 0o666); err != nil {
				d.t.Fatal(err)
			}
		}
		want, err := os.ReadFile(path)
		if err != nil || got != string(want) {
			d.t.Errorf("%s differs (%v); if that is meant, run the test with -update. Got\n%s\nwant\n%s", path, err, got, want)
		}
	}
}
