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

// The model in package rpc holds the router. This one holds the whole way from a bot to a script:
// options and their defaults, version tags, reloads and reconnects.

// A play moves in beats, of which no number comes near a second.
const contractBeat = 70 * time.Millisecond

const contractScript = `
globalThis.ran = [];
globalThis.handles = {};
globalThis.add = (n, register, id, options, deed) => void (handles[n] = register(id, (rpc) => {
  ran.push([n, rpc.playerid, rpc.id, rpc.direction, RPCHex(rpc.payload)].join(" "));
  if (deed === "remove") handles[n].remove();
  if (deed === "throw" && rpc.direction === "incoming") throw new Error("on purpose");
  return deed !== "refuse";
}, options));`

type contractPlay struct {
	*harness.Harness
	contract
	t       *testing.T
	rng     *rand.Rand
	players [3]*contractPlayer
}

func TestRPCAgainstModel(t *testing.T) {
	t.Parallel()
	fates := map[string]int{}
	for seed := range uint64(4) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			for key, count := range playContract(t, seed) {
				fates[strings.Fields(key)[1]] += count
			}
		})
	}
	for _, fate := range []string{"delivered", "sent", "vetoed", "unhandled", "client_mod", "max_size", "rate_limit"} {
		if !t.Failed() && fates[fate] < 10 {
			t.Errorf("too few packets ended as %s: %v", fate, fates)
		}
	}
}

func playContract(t *testing.T, seed uint64) map[string]int {
	p := &contractPlay{t: t, rng: rand.New(rand.NewPCG(seed, 0)), contract: contract{counts: map[string]int{}}}
	p.Harness = harness.New(t, contractScript, func(s *harness.Setup) {
		s.Config.RPC.MaxSize, s.Config.RPC.RateLimit = contractMaxSize, contractRate
	})
	p.AllowErrors()
	for i := range p.players {
		p.join(i)
	}
	start := p.Net.Now()
	for step := 0; step < 600 && !t.Failed(); step++ {
		p.Net.Run(contractBeat - p.Net.Now().Sub(start)%contractBeat)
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
			p.Net.Run(2 * contractBeat)
			p.join(who)
		case dice < 30:
			payload, filter := p.bytes(4), p.filter()
			p.Expect(fmt.Sprintf("CheckRPC(%d, %s, %s)", id, contractArray(payload), contractJSON(filter.fields)), fmt.Sprint(filter.matches(payload)))
		case dice < 45:
			p.broadcast(id)
		default:
			p.burst(p.players[who], id)
		}
		p.compare(id)
	}
	return p.counts
}

func (p *contractPlay) join(i int) {
	version := []string{"0.3.7+knight-rpc2", "0.3.7+knight-rpc", "0.3.7-R5+a+knight-rpc+b"}[i]
	p.players[i] = &contractPlayer{p.JoinAs(client.Options{Name: fmt.Sprint("Bot", i), Version: version}), i > 0, map[[2]int][]time.Time{}}
}

func (p *contractPlay) bytes(most int) (text string) {
	for range p.rng.IntN(most + 1) {
		text += []string{"A", "\xaa"}[p.rng.IntN(2)]
	}
	return text
}

// maybe gives an option one of the values, or as likely leaves it out.
func (p *contractPlay) maybe(o contractOptions, name string, values ...any) {
	if i := p.rng.IntN(2 * len(values)); i < len(values) {
		o[name] = values[i]
	}
}

func (p *contractPlay) filter() contractFilter {
	f := contractFilter{contractOptions{}, p.bytes(2)}
	f.fields["bytes"] = []any{strings.ReplaceAll(f.bytes, "\xaa", "{0xAA}"), json.RawMessage(contractArray(f.bytes))}[p.rng.IntN(2)]
	p.maybe(f.fields, "match", "prefix", "exact", "contains")
	p.maybe(f.fields, "offset", -1, 0, 1, 1, 2)
	p.maybe(f.fields, "length", -1, 0, 1, 2, 2)
	return f
}

func (p *contractPlay) register(n, id int) {
	h := &contractHandler{n: n, id: id, options: contractOptions{}, plain: p.rng.IntN(3) == 0}
	h.deed = []string{"", "", "refuse", "refuse", "throw", "remove"}[p.rng.IntN(6)]
	p.maybe(h.options, "direction", "incoming", "outgoing", "both", "both")
	p.maybe(h.options, "max_size", 0, 2, 4, 4)
	p.maybe(h.options, "rate_limit", 0, 2, contractRate)
	p.maybe(h.options, "client_mod", false, true)
	function := "HandleCustomRPC"
	if h.plain {
		p.remove(func(old *contractHandler) bool { return old.plain && old.id == id })
	} else {
		function = "HandleRPC"
		if p.maybe(h.options, "priority", -1, 0, 1); p.rng.IntN(3) > 0 {
			h.filter = p.filter()
			h.options["filter"] = h.filter.fields
		}
	}
	p.handlers = append(p.handlers, h)
	p.Expect(fmt.Sprintf("add(%d, %s, %d, %s, %q)", n, function, id, contractJSON(h.options), h.deed), "undefined")
}

func (p *contractPlay) manage(id int) {
	if len(p.handlers) == 0 {
		return
	}
	switch h := p.handlers[p.rng.IntN(len(p.handlers))]; p.rng.IntN(8) {
	case 0:
		p.Expect(fmt.Sprintf("ClearRPCHandlers(%d)", id), fmt.Sprint(p.remove(func(h *contractHandler) bool { return h.id == id })))
	case 1:
		p.Expect(fmt.Sprintf("RemoveCustomRPC(%d)", id), fmt.Sprint(p.remove(func(h *contractHandler) bool { return h.id == id && h.plain })))
	case 2, 3:
		p.Expect(fmt.Sprintf("handles[%d].remove()", h.n), "true")
		p.remove(func(other *contractHandler) bool { return other == h })
	default:
		h.disabled = !h.disabled
		p.Expect(fmt.Sprintf("handles[%d].enabled = !handles[%[1]d].enabled", h.n), fmt.Sprint(!h.disabled))
	}
}

func (p *contractPlay) burst(from *contractPlayer, id int) {
	for range 1 + p.rng.IntN(8) {
		payload := p.bytes(4)
		harness.Must(p.t, from.SendRPC(uint8(id), []byte(payload)))
		p.counts[fmt.Sprint(id, " ", p.fate(p.Net.Now(), from, id, "incoming", payload))]++
	}
	p.Net.Run(10 * time.Millisecond)
}

func (p *contractPlay) broadcast(id int) {
	payload, options := p.bytes(4), contractOptions{}
	p.maybe(options, "client_mod", false, true)
	p.maybe(options, "reliable", false, true)
	want := map[*contractPlayer][]string{}
	for _, to := range p.players {
		if to.Forget(); to.mod || !contractOption(options, "client_mod", false) {
			fate := p.fate(p.Net.Now(), to, id, "outgoing", payload)
			if p.counts[fmt.Sprint(id, " ", fate)]++; fate == "sent" {
				want[to] = []string{hex.EncodeToString([]byte(payload))}
			}
		}
	}
	targets := contractJSON([]int{p.players[0].ID(), p.players[1].ID(), 99, p.players[2].ID()})
	p.Expect(fmt.Sprintf("SendCustomRPC(%s, %d, %s, %s)", targets, id, contractArray(payload), contractJSON(options)), fmt.Sprint(len(want)))
	for _, to := range p.players {
		harness.Equal(p.t, to.Payloads(uint8(id)), want[to]...)
	}
}

// compare checks who ran, the counts, and the order of the handlers.
func (p *contractPlay) compare(id int) {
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
		if fate, own := strings.CutPrefix(key, fmt.Sprint(id, " ")); own {
			counts[fate] = count
		}
	}
	if !maps.Equal(got.Counts, counts) {
		p.t.Errorf("id %d has the counts %v, want %v", id, got.Counts, counts)
	}
	var order []string
	for _, h := range p.order(id) {
		order = append(order, fmt.Sprintf("%v,%d,%d", h.plain, contractOption(h.options, "max_size", contractMaxSize), contractOption(h.options, "rate_limit", contractRate)))
	}
	harness.Equal(p.t, got.Order, order...)
}

func contractArray(bytes string) string {
	return strings.ReplaceAll(fmt.Sprintf("%d", []byte(bytes)), " ", ",")
}

func contractJSON(v any) []byte {
	text, _ := json.Marshal(v)
	return text
}
