package parallel

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestACrowdThinsTheCrewAndEachFailedRetryWaitsLonger(t *testing.T) {
	if cores() < 2 {
		t.Skip("one core has no crew")
	}
	synctest.Test(t, func(t *testing.T) {
		var c crowding
		expect := func(when string, threads int) {
			t.Helper()
			if got := c.allow(cores()); got != threads {
				t.Fatalf("%s, %d threads may work, want %d", when, got, threads)
			}
		}
		c.notice()
		expect("after one leap", cores())
		c.notice()
		expect("after two", cores()/2)
		time.Sleep(shortestRest)
		expect("after a rest", cores())
		c.notice()
		time.Sleep(shortestRest)
		expect("as long after a failed retry", cores()/2)
		time.Sleep(longestRest)
		expect("in the end", cores())
	})
}
