package rcon

import (
	"net/netip"
	"slices"
	"strings"
	"time"
	"unicode"

	"knight/internal/machine"
	"knight/internal/machine/timer"
	"knight/internal/samp/query"
	"knight/internal/text/codepage"
)

// Each line is a datagram, and a socket's buffer holds only a few hundred by default. Tools
// treat a tenth of a second of silence as the end of the answer.
const (
	linesAtOnce = 32
	linePause   = 10 * time.Millisecond
	maxUnsent   = 2048
)

// tool is where the answer to one query goes.
type tool struct {
	addr   netip.AddrPort
	header [query.HeaderSize]byte
}

func (t tool) name() string { return "an RCON tool at " + t.addr.String() }

// outbox sends the lines of answers no faster than a tool can take them.
type outbox struct {
	env    machine.Env
	timers *timer.Queue
	page   *codepage.Page
	unsent []datagram
	sender *timer.Timer
}

type datagram struct {
	to   netip.AddrPort
	data []byte
}

func (o *outbox) add(t tool, line string) {
	switch {
	case len(o.unsent) > maxUnsent:
		return
	case len(o.unsent) == maxUnsent:
		line = "The answer is too long; the rest is left out."
	}
	data := query.AppendRconLine(t.header[:], strings.Map(printable, line), o.page)
	o.unsent = append(o.unsent, datagram{t.addr, data})
	if !o.sender.Pending() {
		o.sender = o.timers.After(0, o.send)
	}
}

func (o *outbox) send() {
	n := min(len(o.unsent), linesAtOnce)
	for _, d := range o.unsent[:n] {
		o.env.Send(d.to, d.data)
	}
	o.unsent = slices.Delete(o.unsent, 0, n)
	if len(o.unsent) > 0 {
		o.sender = o.timers.After(linePause, o.send)
	} else {
		o.unsent = nil
	}
}

// printable replaces control characters, so that a player's text cannot send escape codes to
// the terminal that shows an answer.
func printable(r rune) rune {
	if unicode.IsControl(r) && r != '\t' {
		return ' '
	}
	return r
}
