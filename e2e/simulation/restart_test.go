package simulation

// These faults around a restart were found by random games. Few games restart, so each fault has its own test.

import (
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

func restart(h *harness.Harness, meanwhile func()) {
	h.Machine.Post(h.Host.Restart)
	meanwhile()
	h.Net.Run(13 * time.Second)
}

func hello(t *testing.T, h *harness.Harness, b *harness.Bot) *client.Mod {
	mod, err := b.Hello(client.ModInfo{Name: "simulation"})
	harness.Must(t, err)
	h.Settle()
	return mod
}

func TestRestartResetsColours(t *testing.T) {
	h := harness.New(t, "")
	bots := []*harness.Bot{h.Join("Ann"), h.Join("Bob"), h.Join("Cat")}
	first := bots[0].View().Scoreboard
	h.Expect("[SetPlayerColor(1, 7), SetPlayerMarkerForPlayer(0, 2, 8), SetPlayerMarkerForPlayer(2, 0, 9)]", "[true,true,true]")
	restart(h, func() {})
	for _, b := range bots {
		harness.Equal(t, b.View().Scoreboard, first...)
	}
}

func TestRestartFreesPlayersWhoLeaveDuringIt(t *testing.T) {
	h := harness.New(t, "")
	leaks, ann := watchForLeaks(h), h.Join("Ann")
	h.Join("Bob").Machine.Detach()
	hello(t, h, ann)
	restart(h, ann.Close)
	h.Net.Run(2 * time.Minute)
	harness.Equal(t, leaks())
}

func TestRestartEndsABlobThatItDiscards(t *testing.T) {
	h := harness.New(t, "")
	ann := h.Join("Ann")
	mod := hello(t, h, ann)
	restart(h, func() {
		_, err := mod.StartBlob("photo", photo(9), nil)
		harness.Must(t, err)
	})
	var codes []string
	for e := ann.Poll(); e != nil; e = ann.Poll() {
		if end, ok := e.(client.BlobEnded); ok && end.Failure != nil {
			codes = append(codes, end.Failure.Code)
		}
	}
	harness.Equal(t, codes, "reload")
}

func TestRestartedVersionIsFreedAtTheNextReload(t *testing.T) {
	h := harness.New(t, `HandleCustomRPC(200, () => { throw new Error("on purpose"); });`)
	h.AllowErrors()
	leaks, ann := watchForLeaks(h), h.Join("Ann")
	restart(h, func() {})
	// A version remembers whom a repeated error was about.
	h.Do(ann.SendRPC(reliableID, nil))
	h.Do(ann.SendRPC(reliableID, nil))
	h.Reload()
	ann.Close()
	h.Net.Run(2 * time.Minute)
	harness.Equal(t, leaks())
}
