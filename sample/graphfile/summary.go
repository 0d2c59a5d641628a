package graphfile

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// count words a number of things: "1 pair", "3,114 pairs".
func count(n int, thing string) string {
	if n != 1 {
		thing += "s"
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, thing)
}
