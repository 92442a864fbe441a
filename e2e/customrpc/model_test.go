package customrpc

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"knight/internal/dev/harness"
)

// The settings of the server that the model stands for.
const defaultMaxSize, defaultRate = 3, 4

// scriptOptions are as a script writes them, so one that is left out has its default.
type scriptOptions map[string]any

func optionOr[T any](o scriptOptions, name string, fallback T) T {
	if value, given := o[name].(T); given {
		return value
	}
	return fallback
}

type modelHandler struct {
	n, id           int
	options         scriptOptions
	filter          modelFilter
	action          string
	plain, disabled bool
}

type modelFilter struct {
	fields scriptOptions
	bytes  string
}

func (f modelFilter) matches(payload string) bool {
	from := optionOr(f.fields, "offset", 0)
	to := from + optionOr(f.fields, "length", len(payload)-from)
	if from < 0 || to < from || to > len(payload) {
		return false
	}
	window := payload[from:to]
	return map[string]bool{
		"prefix": strings.HasPrefix(window, f.bytes), "exact": window == f.bytes, "contains": strings.Contains(window, f.bytes),
	}[optionOr(f.fields, "match", "prefix")]
}

type modelPlayer struct {
	*harness.Bot
	mod bool
	// buckets holds the times of what was delivered, by id and limit.
	buckets map[[2]int][]time.Time
}

// model is docs/reference/details/custom-rpc.md, written as simply as possible.
type model struct {
	handlers []*modelHandler // in the order of registration
	ran      []string
	counts   map[string]int // by id and fate
}

func (c *model) order(id int) (tried []*modelHandler) {
	for priority := 1; priority >= -2; priority-- {
		for _, h := range c.handlers {
			if h.id == id && (h.plain && priority == -2 || !h.plain && priority == optionOr(h.options, "priority", 0)) {
				tried = append(tried, h)
			}
		}
	}
	return tried
}

func (c *model) remove(shouldRemove func(*modelHandler) bool) int {
	before := len(c.handlers)
	c.handlers = slices.DeleteFunc(c.handlers, shouldRemove)
	return before - len(c.handlers)
}

func (c *model) outcome(now time.Time, p *modelPlayer, id int, way, payload string) string {
	why := "unhandled"
	for _, h := range c.order(id) {
		direction := optionOr(h.options, "direction", "incoming")
		if h.disabled || (direction != way && direction != "both") || !h.filter.matches(payload) {
			continue
		}
		if optionOr(h.options, "client_mod", false) && !p.mod {
			why = "client_mod"
			continue
		}
		if len(payload) > optionOr(h.options, "max_size", defaultMaxSize) {
			return "max_size"
		}
		if limit := optionOr(h.options, "rate_limit", defaultRate); way == "incoming" && limit > 0 {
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
		c.remove(func(other *modelHandler) bool { return other == h && h.action == "remove" })
		if way == "incoming" {
			return "delivered"
		} else if h.action == "refuse" {
			return "vetoed"
		}
		break
	}
	if way == "outgoing" {
		return "sent"
	}
	return why
}
