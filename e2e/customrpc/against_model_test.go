package customrpc

import (
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

// The model in package rpc checks the router. This one checks the whole way from a bot to a script:
// options and their defaults, version tags, reloads and reconnects.

// stepTime is chosen so that no multiple of it comes near one second, where rate limits reset.
const stepTime = 70 * time.Millisecond

const modelScript = `
globalThis.ran = [];
globalThis.handles = {};
globalThis.add = (n, register, id, options, deed) => void (handles[n] = register(id, (rpc) => {
  ran.push([n, rpc.playerid, rpc.id, rpc.direction, RPCHex(rpc.payload)].join(" "));
  if (deed === "remove") handles[n].remove();
  if (deed === "throw" && rpc.direction === "incoming") throw new Error("on purpose");
  return deed !== "refuse";
}, options));`

type modelRun struct {
	*harness.Harness
	model
	t       *testing.T
	rng     *rand.Rand
	players [3]*modelPlayer
}

func TestRPCAgainstModel(t *testing.T) {
	t.Parallel()
	outcomes := map[string]int{}
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			for key, count := range runAgainstModel(t, seed) {
				outcomes[strings.Fields(key)[1]] += count
			}
		})
	}
	for _, outcome := range []string{"delivered", "sent", "vetoed", "unhandled", "client_mod", "max_size", "rate_limit"} {
		if !t.Failed() && outcomes[outcome] < 10 {
			t.Errorf("too few packets ended as %s: %v", outcome, outcomes)
		}
	}
}

func runAgainstModel(t *testing.T, seed uint64) map[string]int {
	p := &modelRun{t: t, rng: rand.New(rand.NewPCG(seed, 0)), model: model{counts: map[string]int{}}}
	p.Harness = harness.New(t, modelScript, func(s *harness.Setup) {
		s.Config.RPC.MaxSize, s.Config.RPC.RateLimit = defaultMaxSize, defaultRate
	})
	p.AllowErrors()
	for i := range p.players {
		p.join(i)
	}
	start := p.Net.Now()
	for step := 0; step < 600 && !t.Failed(); step++ {
		p.Net.Run(stepTime - p.Net.Now().Sub(start)%stepTime)
		id, who := 186+p.rng.IntN(8)/7*66, p.rng.IntN(len(p.players))
		switch dice := p.rng.IntN(100); {
		case dice < 12:
			p.register(step, id)
		case dice < 18:
			p.manage(id)
		case dice < 20:
			p.Reload()
			p.handlers = nil
			p.register(step, id)
		case dice < 22:
			p.players[who].Close()
			p.Net.Run(2 * stepTime)
			p.join(who)
		case dice < 30:
			payload, filter := p.bytes(4), p.filter()
			p.Expect(fmt.Sprintf("CheckRPC(%d, %s, %s)", id, byteArray(payload), toJSON(filter.fields)), fmt.Sprint(filter.matches(payload)))
		case dice < 45:
			p.broadcast(id)
		default:
			p.burst(p.players[who], id)
		}
		p.compare(id)
	}
	return p.counts
}

func (p *modelRun) join(i int) {
	version := []string{"0.3.7+knight-rpc2", "0.3.7+knight-rpc", "0.3.7-R5+a+knight-rpc+b"}[i]
	p.players[i] = &modelPlayer{p.JoinAs(client.Options{Name: fmt.Sprint("Bot", i), Version: version}), i > 0, map[[2]int][]time.Time{}}
}

func (p *modelRun) bytes(most int) (text string) {
	for range p.rng.IntN(most + 1) {
		text += []string{"A", "\xaa"}[p.rng.IntN(2)]
	}
	return text
}

// maybe gives an option one of the values, or leaves it out, with equal chance.
func (p *modelRun) maybe(o scriptOptions, name string, values ...any) {
	if i := p.rng.IntN(2 * len(values)); i < len(values) {
		o[name] = values[i]
	}
}

func (p *modelRun) filter() modelFilter {
	f := modelFilter{scriptOptions{}, p.bytes(2)}
	f.fields["bytes"] = []any{strings.ReplaceAll(f.bytes, "\xaa", "{0xAA}"), json.RawMessage(byteArray(f.bytes))}[p.rng.IntN(2)]
	p.maybe(f.fields, "match", "prefix", "exact", "contains")
	p.maybe(f.fields, "offset", -1, 0, 1, 1, 2)
	p.maybe(f.fields, "length", -1, 0, 1, 2, 2)
	return f
}

func (p *modelRun) register(n, id int) {
	h := &modelHandler{n: n, id: id, options: scriptOptions{}, plain: p.rng.IntN(3) == 0}
	h.action = []string{"", "", "refuse", "refuse", "throw", "remove"}[p.rng.IntN(6)]
	p.maybe(h.options, "direction", "incoming", "outgoing", "both", "both")
	p.maybe(h.options, "max_size", 0, 2, 4, 4)
	p.maybe(h.options, "rate_limit", 0, 2, defaultRate)
	p.maybe(h.options, "client_mod", false, true)
	function := "HandleCustomRPC"
	if h.plain {
		p.remove(func(old *modelHandler) bool { return old.plain && old.id == id })
	} else {
		function = "HandleRPC"
		p.maybe(h.options, "priority", -1, 0, 1)
		if p.rng.IntN(3) > 0 {
			h.filter = p.filter()
			h.options["filter"] = h.filter.fields
		}
	}
	p.handlers = append(p.handlers, h)
	p.Expect(fmt.Sprintf("add(%d, %s, %d, %s, %q)", n, function, id, toJSON(h.options), h.action), "undefined")
}

func (p *modelRun) manage(id int) {
	if len(p.handlers) == 0 {
		return
	}
	switch h := p.handlers[p.rng.IntN(len(p.handlers))]; p.rng.IntN(8) {
	case 0:
		p.Expect(fmt.Sprintf("ClearRPCHandlers(%d)", id), fmt.Sprint(p.remove(func(h *modelHandler) bool { return h.id == id })))
	case 1:
		p.Expect(fmt.Sprintf("RemoveCustomRPC(%d)", id), fmt.Sprint(p.remove(func(h *modelHandler) bool { return h.id == id && h.plain })))
	case 2, 3:
		p.Expect(fmt.Sprintf("handles[%d].remove()", h.n), "true")
		p.remove(func(other *modelHandler) bool { return other == h })
	default:
		h.disabled = !h.disabled
		p.Expect(fmt.Sprintf("handles[%d].enabled = !handles[%[1]d].enabled", h.n), fmt.Sprint(!h.disabled))
	}
}

func (p *modelRun) burst(from *modelPlayer, id int) {
	for range 1 + p.rng.IntN(8) {
		payload := p.bytes(4)
		harness.Must(p.t, from.SendRPC(uint8(id), []byte(payload)))
		p.counts[fmt.Sprint(id, " ", p.outcome(p.Net.Now(), from, id, "incoming", payload))]++
	}
	p.Net.Run(10 * time.Millisecond)
}

func (p *modelRun) broadcast(id int) {
	payload, options := p.bytes(4), scriptOptions{}
	p.maybe(options, "client_mod", false, true)
	p.maybe(options, "reliable", false, true)
	want := map[*modelPlayer][]string{}
	for _, to := range p.players {
		to.Forget()
		if to.mod || !optionOr(options, "client_mod", false) {
			outcome := p.outcome(p.Net.Now(), to, id, "outgoing", payload)
			p.counts[fmt.Sprint(id, " ", outcome)]++
			if outcome == "sent" {
				want[to] = []string{hex.EncodeToString([]byte(payload))}
			}
		}
	}
	targets := toJSON([]int{p.players[0].ID(), p.players[1].ID(), 99, p.players[2].ID()})
	p.Expect(fmt.Sprintf("SendCustomRPC(%s, %d, %s, %s)", targets, id, byteArray(payload), toJSON(options)), fmt.Sprint(len(want)))
	for _, to := range p.players {
		harness.Equal(p.t, to.Payloads(uint8(id)), want[to]...)
	}
}

// compare checks who ran, the counts, and the order of the handlers.
func (p *modelRun) compare(id int) {
	var got struct {
		Ran, Order []string
		Counts     map[string]int
	}
	answer := p.Eval(fmt.Sprintf(`{ const { dropped, ...rest } = GetRPCStats(%d);
		({ ran: ran.splice(0), counts: { ...dropped, ...rest }, order: ListRPCHandlers(%[1]d).map((h) => [h.plain, h.max_size, h.rate_limit].join()) }) }`, id))
	harness.Must(p.t, json.Unmarshal([]byte(answer), &got))
	harness.Equal(p.t, got.Ran, p.ran...)
	p.ran = nil
	counts := map[string]int{"delivered": 0, "sent": 0}
	for key, count := range p.counts {
		if outcome, own := strings.CutPrefix(key, fmt.Sprint(id, " ")); own {
			counts[outcome] = count
		}
	}
	if !maps.Equal(got.Counts, counts) {
		p.t.Errorf("id %d has the counts %v, want %v", id, got.Counts, counts)
	}
	var order []string
	for _, h := range p.order(id) {
		order = append(order, fmt.Sprintf("%v,%d,%d", h.plain, optionOr(h.options, "max_size", defaultMaxSize), optionOr(h.options, "rate_limit", defaultRate)))
	}
	harness.Equal(p.t, got.Order, order...)
}

func byteArray(bytes string) string {
	return strings.ReplaceAll(fmt.Sprintf("%d", []byte(bytes)), " ", ",")
}

func toJSON(v any) []byte {
	text, _ := json.Marshal(v)
	return text
}
