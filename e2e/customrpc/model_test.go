package customrpc

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"knight/internal/dev/harness"
)

// The settings of the server that the model stands for.
const contractMaxSize, contractRate = 3, 4

// contractOptions are as a script writes them, so one that is left out has its default.
type contractOptions map[string]any

func contractOption[T any](o contractOptions, name string, fallback T) T {
	if value, given := o[name].(T); given {
		return value
	}
	return fallback
}

type contractHandler struct {
	n, id           int
	options         contractOptions
	filter          contractFilter
	deed            string
	plain, disabled bool
}

type contractFilter struct {
	fields contractOptions
	bytes  string
}

func (f contractFilter) matches(payload string) bool {
	from := contractOption(f.fields, "offset", 0)
	to := from + contractOption(f.fields, "length", len(payload)-from)
	if from < 0 || to < from || to > len(payload) {
		return false
	}
	window := payload[from:to]
	return map[string]bool{
		"prefix": strings.HasPrefix(window, f.bytes), "exact": window == f.bytes, "contains": strings.Contains(window, f.bytes),
	}[contractOption(f.fields, "match", "prefix")]
}

type contractPlayer struct {
	*harness.Bot
	mod bool
	// buckets holds the times of what was delivered, by id and limit.
	buckets map[[2]int][]time.Time
}

// contract is docs/mods/custom-rpc.md, written as plainly as can be.
type contract struct {
	handlers []*contractHandler // in the order of registration
	ran      []string
	counts   map[string]int // by id and fate
}

func (c *contract) order(id int) (tried []*contractHandler) {
	for priority := 1; priority >= -2; priority-- {
		for _, h := range c.handlers {
			if h.id == id && (h.plain && priority == -2 || !h.plain && priority == contractOption(h.options, "priority", 0)) {
				tried = append(tried, h)
			}
		}
	}
	return tried
}

func (c *contract) remove(goes func(*contractHandler) bool) int {
	before := len(c.handlers)
	c.handlers = slices.DeleteFunc(c.handlers, goes)
	return before - len(c.handlers)
}

func (c *contract) fate(now time.Time, p *contractPlayer, id int, way, payload string) string {
	why := "unhandled"
	for _, h := range c.order(id) {
		direction := contractOption(h.options, "direction", "incoming")
		if h.disabled || (direction != way && direction != "both") || !h.filter.matches(payload) {
			continue
		}
		if contractOption(h.options, "client_mod", false) && !p.mod {
			why = "client_mod"
			continue
		}
		if len(payload) > contractOption(h.options, "max_size", contractMaxSize) {
			return "max_size"
		}
		if limit := contractOption(h.options, "rate_limit", contractRate); way == "incoming" && limit > 0 {
			bucket := p.buckets[[2]int{id, limit}]
			if len(bucket) > 0 && now.Sub(bucket[0]) >= time.Second {
				bucket = nil
			}
			if len(bucket) == limit {
				return "rate_limit"
			}
			p.buckets[[2]int{id, limit}] = append(bucket, now)
		}
		c.ran = append(c.ran, fmt.Sprintf("%d %d %d %s %x", h.n, p.ID(), id, way, payload))
		c.remove(func(other *contractHandler) bool { return other == h && h.deed == "remove" })
		if way == "incoming" {
			return "delivered"
		} else if h.deed == "refuse" {
			return "vetoed"
		}
		break
	}
	if way == "outgoing" {
		return "sent"
	}
	return why
}
