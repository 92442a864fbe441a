package world

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/netip"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/capture"
	"knight/internal/capture/traffic"
	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

// transcript holds lists of lines, each of which has an order of its
// own: "script", and "rpc N" and "sync N" for client N.
type transcript map[string][]string

// add lists a message from the server as its id, its length in bits and its payload.
func (tr transcript) add(client int, f protocol.Frame) {
	list := fmt.Sprint("sync ", client)
	if f.Kind.RPC {
		list = fmt.Sprint("rpc ", client)
	}
	tr[list] = append(tr[list], fmt.Sprintf("%d %d %x", f.Kind.ID, f.Bits, f.Payload))
}

// replayRun is one recording as open.mp and as Knight played it.
type replayRun struct {
	name         string
	theirs, ours transcript
}

type replayAction struct {
	at time.Duration
	do func()
}

const (
	replayGoodbye   = 32
	replayFirstSync = 200
	// replayHandshake is how long a bot takes to reach its join message.
	replayHandshake = 8 * time.Millisecond
)

// replayPlay lets a bot stand in for each client that got through the handshake.
func replayPlay(t *testing.T, rec capture.Recording, meta replayMeta, listened []string) replayRun {
	run := replayRun{rec.Name, transcript{}, transcript{}}
	var script string
	script, run.theirs["script"] = replayScript(t, meta.Timeline, listened)
	h := harness.New(t, script, func(s *harness.Setup) {
		given, server := meta.Server.Settings, &s.Config.Server
		server.Name, server.Password, server.MaxPlayers, s.Config.Rcon.Password = given.Name, given.Password, given.MaxPlayers, given.RconPassword
	})

	var actions []replayAction
	bots, askedForClass, silent := map[int]*harness.Bot{}, map[int]bool{}, map[netip.AddrPort]bool{}
	h.Net.Tap = func(from, _ netip.AddrPort, _ []byte) bool { return !silent[from] }
	for _, m := range traffic.Messages(rec) {
		f, err := new(protocol.Codec).Parse(m.Body, m.Bits)
		harness.Must(t, err)
		switch who := meta.Clients[m.Client]; {
		case m.ToServer && f.Kind == protocol.Kind{ID: replayGoodbye}:
			actions = append(actions, replayAction{m.At, func() { bots[m.Client].Close() }})
		case !f.Kind.RPC && f.Kind.ID < replayFirstSync:
		case !m.ToServer:
			run.theirs.add(m.Client, f)
		case f.Kind == new(protocol.ClientJoin).Kind():
			actions = append(actions, replayAction{m.At - replayHandshake, func() {
				bots[m.Client] = h.ConnectFrom(netip.MustParseAddrPort(who.Address), client.Options{Name: who.Nick, Password: who.Password})
			}})
		case f.Kind == new(protocol.RequestClass).Kind() && !askedForClass[m.Client]:
			askedForClass[m.Client] = true // as the bot does by itself
		default:
			// The bot refuses only once it has been kicked, which the log shows. It
			// also answers the permission to spawn by itself, too late to count.
			actions = append(actions, replayAction{m.At, func() { _ = bots[m.Client].SendRaw(m.Body, m.Bits) }})
		}
	}
	for _, e := range meta.Timeline {
		if strings.HasPrefix(e.Does, "frozen") {
			addr := netip.MustParseAddrPort(meta.Clients[e.Client].Address)
			actions = append(actions, replayAction{time.Duration(e.Ms) * time.Millisecond, func() { silent[addr] = true }})
		}
	}
	slices.SortStableFunc(actions, func(a, b replayAction) int { return cmp.Compare(a.at, b.at) })
	start := h.Net.Now()
	for _, a := range actions {
		h.Net.Run(start.Add(a.at).Sub(h.Net.Now()))
		a.do()
	}
	h.Net.Run(time.Second)

	// A line of the server's log, which carries the result, is too short for all of it.
	for h.Eval("replayLog.length") != "0" {
		var log []any
		harness.Must(t, json.Unmarshal([]byte(h.Eval("replayLog.splice(0, 20)")), &log))
		for _, line := range log {
			run.ours["script"] = append(run.ours["script"], asInPawn(line))
		}
	}
	for i, bot := range bots {
		for _, f := range bot.Frames() {
			run.ours.add(i, f)
		}
	}
	return run
}

// replayAll plays every recording of open.mp, listening for each event that any of them has.
func replayAll(t *testing.T) (runs []replayRun) {
	recordings, events := capture.All(), map[string]bool{}
	metas := make([]replayMeta, len(recordings))
	for i, rec := range recordings {
		harness.Must(t, json.Unmarshal(rec.Meta, &metas[i]))
		for _, e := range metas[i].Timeline {
			events[e.Callback] = true
		}
	}
	delete(events, "")
	for i, rec := range recordings {
		if metas[i].Server.Program == "open.mp" {
			runs = append(runs, replayPlay(t, rec, metas[i], slices.Sorted(maps.Keys(events))))
		}
	}
	return runs
}

// replayCompare returns where the servers disagree in spite of the allowed
// differences, and how many lines of each kind agree.
func replayCompare(runs []replayRun, allowed []difference) (faults []string, equal map[string]int) {
	equal = map[string]int{}
	for _, run := range runs {
		lists := maps.Clone(run.theirs)
		maps.Copy(lists, run.ours)
		for _, list := range slices.Sorted(maps.Keys(lists)) {
			where, theirs, ours := run.name+" "+list, slices.Clone(run.theirs[list]), slices.Clone(run.ours[list])
			for _, d := range allowed {
				if strings.Contains(where, d.where) {
					theirs, ours = d.edit(theirs, ours)
				}
			}
			n := 0
			for n < min(len(theirs), len(ours)) && theirs[n] == ours[n] {
				n++
			}
			equal[strings.Fields(list)[0]] += n
			if n < max(len(theirs), len(ours)) {
				faults = append(faults, fmt.Sprintf("%s, from line %d:\nopen.mp %q\nKnight  %q",
					where, n, theirs[n:min(n+3, len(theirs))], ours[n:min(n+3, len(ours))]))
			}
		}
	}
	return faults, equal
}

func TestReplayEqualsOpenMP(t *testing.T) {
	runs := replayAll(t)
	faults, equal := replayCompare(runs, knownDifferences)
	for _, fault := range faults {
		t.Error(fault)
	}
	if want := map[string]int{"script": 373, "rpc": 265, "sync": 221}; len(runs) != 13 || !maps.Equal(equal, want) {
		t.Errorf("%d recordings agree in %v lines, want 13 and %v", len(runs), equal, want)
	}
	for i, d := range knownDifferences {
		if without, _ := replayCompare(runs, slices.Delete(slices.Clone(knownDifferences), i, i+1)); slices.Equal(without, faults) {
			t.Errorf("this difference no longer applies: %s", d.why)
		}
	}
}
