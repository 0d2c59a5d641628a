package tui_test

import (
	"context"
	"fmt"
	"log"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/tui"
	"github.com/planted-explorer/planted/tui/draw"
)

// This example needs a terminal, so go test compiles it but does not run it.
func ExampleRun() {
	command, err := tui.Run(context.Background(), model.Default(), tui.Options{Theme: draw.Theme{Depth: draw.Color256}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("To come back:", command)
}
