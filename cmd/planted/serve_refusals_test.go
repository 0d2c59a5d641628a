package main

import (
	"fmt"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/crypto/ssh"

	"github.com/planted-explorer/planted/model"
	"github.com/planted-explorer/planted/sample/budget"
	"github.com/planted-explorer/planted/tui/lessonfile"
)

func TestAVisitorHasNoShellAndNoFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("private.txt", []byte(lessonfile.Builtin()[0].Source), 0o600))
	s := openSchool(t)
	for command, want := range map[string]string{
		"touch made":                     "unknown command",
		"check; touch made":              "unknown command",
		"check > made":                   "unexpected argument",
		"check --mu $(touch\\ made)":     "$(touch made)",
		"scp -t .":                       "planted:",
		"check 'open":                    "ends inside a quotation",
		"lesson private.txt":             "not one of this server's lessons",
		"lesson -":                       "not one of this server's lessons",
		"cluster private.txt":            "cluster is not offered",
		"sample --out made":              "sample is not offered",
		"serve":                          "serve is not offered",
		"need obs --plot made.png":       "not offered",
		"completion bash":                "unknown command",
		"__complete run --":              "not offered",
		strings.Repeat("check ", 1000):   "at most 4096 bytes",
		"run -n 2001 -r 3":               "up to 2,000 nodes",
		"run -n 2000 --method nuclear":   "would take about",
		"compare -n 2400":                "up to 2,000 nodes",
		"need mu -n 2400 --trials 20":    "up to 2,000 nodes",
		"compare -n 2400 --methods bp,x": "choose from",
	} {
		if text, status := s.ask(command); status != exitBadInput || !strings.Contains(text, want) {
			t.Errorf("%.40s: status %d and %q, want %q", command, status, text, want)
		}
	}
	if files, _ := os.ReadDir("."); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestWhateverIsNotListedIsRefusedAndLeftOutOfHelp(t *testing.T) {
	newRoot := func() *cobra.Command {
		root := newRootCommand()
		root.PersistentFlags().String("later", "", "")
		check, _, _ := root.Find([]string{"check"})
		check.Flags().StringP("dump", "Z", "", "")
		check.AddCommand(&cobra.Command{Use: "run", Run: func(*cobra.Command, []string) {}})
		return root
	}
	s := openSchool(t, func(s *school) { s.newRoot = newRoot })
	client, root := s.connect("ada"), newRoot()
	refused := []string{"check run", "check -Z x", "run --later x"}
	for _, cmd := range append(root.Commands(), root) {
		own, listed := visitorCommands[cmd.Name()]
		if !listed {
			refused = append(refused, cmd.Name())
			continue
		}
		help, _ := askOn(t, client, cmd.CommandPath()+" --help")
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if _, err := model.Lookup(flag.Name); err == nil || slices.Contains(slices.Concat(own, visitorFlags), flag.Name) {
				return
			}
			refused = append(refused, fmt.Sprintf("%s --%s=1", cmd.CommandPath(), flag.Name))
			if strings.Contains(help, "  --"+flag.Name+" ") {
				t.Errorf("the help of %s shows --%s", cmd.Name(), flag.Name)
			}
		})
	}
	for _, command := range refused {
		if text, status := s.ask(command); status != exitBadInput || !strings.Contains(text, "not offered on this server") {
			t.Errorf("%s: status %d and %q", command, status, text)
		}
	}
}

func TestAListedCommandStillCannotUseAFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	s := openSchool(t, withRun(func(cmd *cobra.Command) error {
		fmt.Fprintln(cmd.OutOrStdout(), readInput(cmd, path, nil), checkOutputs(cmd, nil, path), writeFile(cmd, path, nil))
		return nil
	}))
	if text, _ := s.ask("run"); strings.Count(text, "opens no files") != 3 {
		t.Errorf("got %q", text)
	}
}

// withRun replaces what the run command does.
func withRun(run func(*cobra.Command) error) func(*school) {
	return func(s *school) {
		s.newRoot = func() *cobra.Command {
			root := newRootCommand()
			cmd, _, _ := root.Find([]string{"run"})
			cmd.RunE = func(cmd *cobra.Command, _ []string) error { return run(cmd) }
			return root
		}
	}
}

func TestNothingIsForwarded(t *testing.T) {
	t.Parallel()
	client := openSchool(t).connect("ada")
	target, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	defer func() { must(t, target.Close()) }()
	socket := filepath.Join(t.TempDir(), "s")
	session, err := client.NewSession()
	must(t, err)
	failure := func(_ io.Closer, err error) error { return err }
	for name, err := range map[string]error{
		"-L":            failure(client.Dial("tcp", target.Addr().String())),
		"-L, to a file": failure(client.Dial("unix", socket)),
		"-R":            failure(client.Listen("tcp", "127.0.0.1:0")),
		"-R, on a file": failure(client.ListenUnix(socket)),
		"SFTP":          session.RequestSubsystem("sftp"),
		"a variable":    session.Setenv("HOME", "/"),
	} {
		if err == nil || strings.HasPrefix(name, "-L") && !strings.Contains(err.Error(), "forwards nothing") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, request := range []string{"auth-agent-req@openssh.com", "x11-req", "signal", "break"} {
		if granted, err := session.SendRequest(request, true, nil); granted || err != nil {
			t.Errorf("%s: granted %v, %v", request, granted, err)
		}
	}
}

func TestAVisitorsTextStaysTextInTheLog(t *testing.T) {
	s := openSchool(t)
	const text = "\x1b[2J\nforged\u202e\x9b"
	askOn(t, s.connect("eve"+text), "check '--"+text+strings.Repeat("x", 3000)+"'")
	s.close()
	for _, line := range s.Class.Log() {
		if !strings.HasPrefix(line, `eve\x1b[2J\nforged`) || strings.ContainsAny(line, "\x1b\u202e") || !utf8.ValidString(line) || len(line) > 500 {
			t.Errorf("the log has %.600q", line)
		}
	}
	if len(s.Class.Log()) != 3 {
		t.Errorf("want the command, the refusal and the leaving, got\n%s", s.logged())
	}
}

func TestAFullServerSaysSoAndThenHasRoomAgain(t *testing.T) {
	s := openSchool(t, func(s *school) { s.Sessions = 1 })
	p := s.sit("ada", "-n 12")
	p.see("Explore")
	if text, status := s.ask("lesson"); status != exitBadInput || !strings.Contains(text, "the server is full") {
		t.Errorf("status %d and %q", status, text)
	}
	p.press("q")
	must(t, p.Wait())
	if text, status := s.ask("lesson"); status != 0 {
		t.Errorf("status %d and %q", status, text)
	}
}

func TestOneConnectionCarriesOnlyAFewSessions(t *testing.T) {
	t.Parallel()
	client := openSchool(t).connect("ada")
	var err error
	for i := 0; err == nil && i < 100; i++ {
		_, err = client.NewSession()
	}
	if err == nil || !strings.Contains(err.Error(), "may carry 8 sessions") {
		t.Errorf("got %v", err)
	}
}

func TestAnIdleSessionIsClosedAndItsTerminalGivenBack(t *testing.T) {
	t.Parallel()
	p := openSchool(t, func(s *school) { s.Idle = 300 * time.Millisecond }).sit("ada", "-n 12")
	status := exitStatus(t, p.Wait())
	_, after, _ := strings.Cut(p.received(), "\x1b[?1049l")
	if status != exitInterrupted || !strings.Contains(after, "without a key") {
		t.Errorf("status %d, and after the screen %q", status, after)
	}
}

func TestACommandStopsAtTheLimitOfWork(t *testing.T) {
	s := openSchool(t, func(s *school) {
		s.budget = budget.New(budget.Limits{Processors: 1, Memory: 4 << 30, Nodes: 2000, Work: 100 * time.Millisecond})
	})
	if text, status := s.ask("need mu -n 60 --trials 100000"); status != exitBadInput || !strings.Contains(text, "stopped at the limit") {
		t.Errorf("status %d and %q", status, text)
	}
}

func TestTheExplorerRefusesWhatACommandWould(t *testing.T) {
	s := openSchool(t, func(s *school) {
		s.budget = budget.New(budget.Limits{Processors: 1, Memory: 4 << 30, Nodes: 12, Work: time.Minute})
	})
	p := s.sit("ada", "-n 12")
	p.see("Explore")
	p.press("jjl")
	p.see("server:")
	if status := exitStatus(t, s.sit("bob", "-n 15").Wait()); status != exitBadInput {
		t.Errorf("status %d", status)
	}
}

func TestOnlyThoseWithAKeyOrThePasswordComeIn(t *testing.T) {
	t.Parallel()
	listed, other := openSchool(t).HostKey, openSchool(t).HostKey
	s := openSchool(t, func(s *school) {
		must(t, s.Login.ReadPassword(strings.NewReader("open sesame\r\n")))
		must(t, s.Login.ReadKeys(strings.NewReader("# the class\n\n"+string(ssh.MarshalAuthorizedKey(listed.PublicKey())))))
	})
	for name, c := range map[string]struct {
		proofs []ssh.AuthMethod
		enters bool
	}{
		"nothing":        {nil, false},
		"the key":        {[]ssh.AuthMethod{ssh.PublicKeys(other, listed)}, true},
		"another key":    {[]ssh.AuthMethod{ssh.PublicKeys(other)}, false},
		"the password":   {[]ssh.AuthMethod{ssh.Password("open sesame")}, true},
		"a part of that": {[]ssh.AuthMethod{ssh.Password("open")}, false},
	} {
		if _, err := s.dial("ada", c.proofs...); (err == nil) != c.enters {
			t.Errorf("with %s: %v", name, err)
		}
	}
	if !strings.Contains(s.logged(), `wrong password as "ada"`) || strings.Contains(s.logged(), "open") {
		t.Errorf("the log is\n%s", s.logged())
	}
}
