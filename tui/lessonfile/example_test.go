package lessonfile_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/planted-explorer/planted/tui/lessonfile"
)

func Example() {
	lesson, err := lessonfile.Read("easy", strings.NewReader(`format: 1
title: An easy graph
step: Look
set: --nodes 60 --mu 0.95 --nu 0.05
say: This one is recovered.
check: recovered`))
	if err != nil {
		log.Fatal(err)
	}
	findings, err := lesson.Check(context.Background(), 1, func(int, int) {})
	fmt.Printf("%+v %v\n", findings, err)
	// Output: [{Line:6 Claim:recovered True:true Found:recovered is 1}] <nil>
}
