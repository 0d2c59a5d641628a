package parallel

import "testing"

func TestAWorkersPanicReachesTheCaller(t *testing.T) {
	defer func() {
		if cause := recover(); cause != "task 5" {
			t.Errorf("recovered %v", cause)
		}
	}()
	(&Crew{threads: 3}).Each(8, func(i int) {
		if i == 5 {
			panic("task 5")
		}
	})
}
