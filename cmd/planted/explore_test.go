package main

import (
	"strings"
	"testing"
	"unicode"
)

func TestFlagsAndLocaleChooseTheTheme(t *testing.T) {
	notASCII := func(r rune) bool { return r > unicode.MaxASCII }
	t.Setenv("LC_CTYPE", "")
	t.Setenv("LANG", "")
	for _, c := range []struct {
		locale, flags, escape string
		ascii                 bool
	}{
		{"en_GB.UTF-8", "--color auto", "", false},
		{"C", "--color 16", "\x1b[9", true},
		{"POSIX", "", "", true},
		{"", "", "", false},
		{"en_IN", "", "", false},
		{"de_DE.ISO-8859-15@euro", "--color 256", "38;5;", true},
		{"de_DE.ISO-8859-15", "--ascii=false --color never", "", false},
		{"C.utf8", "--ascii --color truecolor --theme light", "48;2;", true},
	} {
		t.Setenv("LC_ALL", c.locale)
		out, _, _ := planted(t, strings.Fields("run -n 12 "+c.flags)...)
		if !strings.Contains(out, c.escape) || strings.Contains(out, "\x1b") != (c.escape != "") || strings.ContainsFunc(out, notASCII) == c.ascii {
			t.Errorf("%+v:\n%q", c, out)
		}
	}
	if _, complaint, status := planted(t, "--color", "pink"); status != exitBadInput || !strings.Contains(complaint, "truecolor") {
		t.Errorf("status %d: %s", status, complaint)
	}
}
