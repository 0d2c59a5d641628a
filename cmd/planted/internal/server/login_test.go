package server

import (
	"bytes"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"
)

func TestAnAddressBeyondLoopbackNeedsALoginOrPublic(t *testing.T) {
	locked := Login{Password: "x"}
	for text, local := range map[string]bool{
		"127.0.0.1": true, "127.8.9.1": true, "::1": true, "::ffff:127.0.0.1": true,
		"": false, "0.0.0.0": false, "::": false, "192.0.2.1": false, "2001:db8::1": false,
	} {
		address, _ := netip.ParseAddr(text) // none stands for every address, as in :2222
		if err := (Login{}).CheckAddress(address, false); (err == nil) != local {
			t.Errorf("%q, open to all: %v", text, err)
		}
		if (Login{}).CheckAddress(address, true) != nil || locked.CheckAddress(address, false) != nil {
			t.Errorf("%q is refused with --public, or with a password", text)
		}
		if locked.CheckAddress(address, true) == nil {
			t.Errorf("%q is taken with both", text)
		}
	}
}

func TestGuessesFromOneAddressTakeASecondEachOnHoweverManyLinks(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var ds doors
		knock := func(from string, right bool) {
			d, leave := ds.enter(&net.TCPAddr{IP: net.ParseIP(from)}, 5)
			defer leave()
			if err := d.knock(t.Context(), right, wrongPasswordDelay); (err == nil) != right {
				t.Errorf("right is %v, and got %v", right, err)
			}
		}
		began := time.Now()
		var guesses sync.WaitGroup
		for _, from := range []string{"2001:db8::1", "2001:db8::2", "2001:db8::3", "2001:db8::4", "2001:db8::5"} {
			guesses.Go(func() { knock(from, false) })
		}
		synctest.Wait()
		if d, _ := ds.enter(&net.TCPAddr{IP: net.ParseIP("2001:db8::6")}, 5); d != nil {
			t.Error("a sixth link was let in")
		}
		knock("192.0.2.1", true)
		elsewhere := time.Since(began)
		guesses.Wait()
		if elsewhere != 0 || time.Since(began) != 5*time.Second || len(ds.open) != 0 {
			t.Errorf("five guesses took %v, and a login from elsewhere %v; %d doors are left", time.Since(began), elsewhere, len(ds.open))
		}
	})
}

func TestAHostKeyIsMadeOnceAndForItsOwnerOnly(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "key")
	made, errMade := HostKey(path)
	read, errRead := HostKey(path)
	info, err := os.Stat(path)
	if errMade != nil || errRead != nil || err != nil {
		t.Fatal(errMade, errRead, err)
	}
	if !bytes.Equal(made.PublicKey().Marshal(), read.PublicKey().Marshal()) || runtime.GOOS != "windows" && info.Mode() != 0o600 {
		t.Errorf("the key changed, or its mode is %v", info.Mode())
	}
	line := `from="192.0.2.1" ` + string(ssh.MarshalAuthorizedKey(made.PublicKey()))
	if err := new(Login).ReadKeys(strings.NewReader(line)); err == nil || !strings.Contains(err.Error(), "would not obey") {
		t.Errorf("a key with an option: %v", err)
	}
}
