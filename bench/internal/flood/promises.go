package flood

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"knight/internal/config"
	"knight/internal/samp/query"
	"knight/internal/samp/raknet"
)

// What docs/reference/details/security.md promises of a server with the default limits.
const (
	// HeapGrowth is how far a flood may raise the live heap, and HeapLeft what may stay once it is over.
	HeapGrowth = 48 << 20
	HeapLeft   = 3 << 20
	// MostResident and SlowestP99 are for a real process.
	MostResident = 160 << 20
	SlowestP99   = 50 * time.Millisecond
	// Each message of the log may come in a burst of this size, and then once a second.
	// All together may come as often as logKinds would.
	logBurst, logKinds = 20, 4
	// handshakeCredit is what a connection may be sent beyond what it has sent, until it joins.
	handshakeCredit = 2 << 10
)

// account is the traffic of one address.
type account struct {
	sent, heard, opens   int // bytes sent, bytes received except query answers, connections
	answers, answerBytes int // to queries
}

func (a *account) hear(datagram []byte) {
	if query.IsQuery(datagram) {
		a.answers++
		a.answerBytes += len(datagram)
		return
	}
	a.heard += len(datagram)
	if len(datagram) == 2 && datagram[0] == raknet.IDOpenReply {
		a.opens++
	}
}

func (r *Run) total() (sum account) {
	for _, a := range r.accounts {
		sum = account{sum.sent + a.sent, sum.heard + a.heard, sum.opens + a.opens, sum.answers + a.answers, sum.answerBytes + a.answerBytes}
	}
	return sum
}

// Returned is the bytes that the flood got back for each that it sent.
func (r *Run) Returned() float64 {
	sum := r.total()
	return float64(sum.heard+sum.answerBytes) / float64(sum.sent)
}

// entry is a line of the log up to its first attribute. Indented lines belong to the one above.
var entry = regexp.MustCompile(`^\S.*? (?:INF|WRN|ERR) (.*?)(?: \w+=|\n|$)`)

// CountLog counts the entries of a log, by message and in all. Joins and quits are counted apart.
func CountLog(log []string) (byMessage map[string]int, total, joinsAndQuits int) {
	byMessage = map[string]int{}
	for _, line := range log {
		switch m := entry.FindStringSubmatch(line); {
		case m == nil:
		case m[1] == "player joined" || m[1] == "player left":
			joinsAndQuits++
		default:
			byMessage[m[1]]++
			total++
		}
	}
	return byMessage, total, joinsAndQuits
}

// Broken lists the promises that were not kept, given the lines that the server has logged
// since the start. It also says if the flood failed to test what it should.
func (r *Run) Broken(log []string) (broken []string) {
	expect := func(kept bool, format string, args ...any) {
		if !kept {
			broken = append(broken, fmt.Sprintf(format, args...))
		}
	}
	for _, n := range r.newcomers {
		expect(n.joined, "a newcomer from %v did not get in: %v", n.addr.Addr(), n.failure)
	}
	// A second's worth may be saved up.
	limits, seconds, sum := config.Default().Limits, 1+r.now.Sub(r.began).Seconds(), r.total()
	byMessage, entries, joinsAndQuits := CountLog(log)
	expect(joinsAndQuits > 0, "not even the newcomers are in the log")
	for message, n := range byMessage {
		expect(n <= logBurst+int(seconds), "%q was logged %d times", message, n)
	}
	expect(entries <= logKinds*(logBurst+int(seconds)), "the log took %d entries", entries)

	expect(float64(sum.answerBytes) <= float64(limits.QueryBytesPerSecond)*seconds, "queries were answered with %d bytes", sum.answerBytes)
	for host, a := range r.accounts {
		if float64(a.answers) > float64(limits.QueriesPerSecond)*seconds || r.clients == 0 && a.heard > a.sent+a.opens*handshakeCredit {
			expect(false, "%v sent %d bytes, and got %d and %d answers to queries", r.address(host, 0).Addr(), a.sent, a.heard, a.answers)
			break
		}
	}

	expect(r.clients == 0 || r.Joins-len(r.newcomers) >= min(r.clients, 50), "only %d of the flood's clients got in", r.Joins-len(r.newcomers))
	expect(r.Forged || sum.opens > 0, "the flood opened no connection")
	expect(strings.Contains(strings.Join(log, "\n"), r.ends), "nobody was thrown out with %q as the cause", r.ends)
	return broken
}
