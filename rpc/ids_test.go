package rpc

import (
	"strings"
	"testing"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error is %v, want one with %q", err, part)
		}
	}
}

func TestIDSets(t *testing.T) {
	for id := -300; id < 600; id++ {
		free, stock := id >= 186 && id <= 253, (id >= 0 && id <= 185) || id == 255
		if IsFree(id) != free || IsStock(id) != stock || (CheckID(id) == nil) != free {
			t.Errorf("id %d: free %v, stock %v, check %v", id, IsFree(id), IsStock(id), CheckID(id))
		}
	}
	for id, why := range map[int]string{
		25: "stock RPC ClientJoin", 101: "Chat/PlayerChat", 185: "DownloadsCompleted", 0: "reserved",
		255: "reserved", 254: "control id", 300: "300 is out of range", -1: "-1 is out of range",
	} {
		wantError(t, CheckID(id), why, "186-253")
	}
}

func TestHasTag(t *testing.T) {
	for version, want := range map[string]bool{
		"0.3.7+knight-rpc": true, "0.3.7-R5+knight-rpc": true, "0.3.7+a+knight-rpc+b": true,
		"0.3.7+knight-rpc2": false, "0.3.7+xknight-rpc": false, "0.3.7+Knight-RPC": false,
		"0.3.7": false, "knight-rpc": false, "": false,
	} {
		if HasTag(version) != want {
			t.Errorf("HasTag(%q) is not %v", version, want)
		}
	}
}

func TestNames(t *testing.T) {
	names := []string{Incoming.String(), Outgoing.String(), Both.String(), Prefix.String(), Exact.String(), Contains.String()}
	for why := range reasonCount {
		names = append(names, why.String())
	}
	const want = "incoming outgoing both prefix exact contains " +
		"malformed not_joined client_mod unhandled max_size rate_limit queue_full vetoed invalid not_secure"
	if got := strings.Join(names, " "); got != want {
		t.Errorf("names are %s", got)
	}
}
