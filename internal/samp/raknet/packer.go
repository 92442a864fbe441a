package raknet

import (
	"cmp"
	"slices"

	"knight/internal/samp/bitstream"
)

const (
	// maxDatagram is an MTU of 576 less the IP and UDP headers.
	maxDatagram = 548
	// maxIncoming leaves room for 0.3.DL clients, whose MTU may be 1500.
	maxIncoming = 1500

	rangesPerDatagram = 128 // of 33 bits each
	// maxRangeWidth stays below what open.mp bans for.
	maxRangeWidth = 1024
	// maxOwedRanges bounds the acks that wait for a flush. A message whose ack
	// finds no room is acked when it comes again.
	maxOwedRanges = 2048
)

// packer fills datagrams for one connection at a time.
type packer struct {
	w    bitstream.Writer
	conn *Conn
}

// begin starts a connection's flush with the acks that it owes.
func (p *packer) begin(c *Conn) {
	p.conn = c
	p.w.Reset() // a panic may have left part of another's datagram
	for chunk := range slices.Chunk(c.acks.take(), rangesPerDatagram) {
		p.emit()
		writeAcks(&p.w, chunk)
	}
}

func (p *packer) add(m *Message) {
	if len(p.w.Bytes())+m.wireSize() > maxDatagram {
		p.emit()
	}
	if p.w.Len() == 0 {
		writeAcks(&p.w, nil)
	}
	m.encode(&p.w)
	p.conn.stats.MessagesSent++
}

func (p *packer) emit() {
	if p.w.Len() > 0 {
		p.conn.stats.BytesSent += int64(len(p.w.Bytes()))
		p.conn.host.transmit(p.conn, p.w.Bytes())
		p.w.Reset()
	}
}

// owedAcks are the numbers received since the last flush.
type owedAcks []Range

// absorb extends r over next, if that starts within or just after it.
// It compares as ints, because a range must not wrap.
func (r *Range) absorb(next Range) bool {
	if next.First < r.First || int(next.First) > int(r.Last)+1 || next.Last-r.First >= maxRangeWidth {
		return false
	}
	r.Last = max(r.Last, next.Last)
	return true
}

func (a *owedAcks) add(number uint16) {
	n, single := len(*a), Range{number, number}
	if (n == 0 || !(*a)[n-1].absorb(single)) && n < maxOwedRanges {
		*a = append(*a, single)
	}
}

// take empties the list and returns it sorted and merged, valid until add.
func (a *owedAcks) take() []Range {
	all, merged := *a, (*a)[:0]
	*a = merged
	slices.SortFunc(all, func(x, y Range) int { return cmp.Compare(x.First, y.First) })
	for _, r := range all {
		if len(merged) == 0 || !merged[len(merged)-1].absorb(r) {
			merged = append(merged, r)
		}
	}
	return merged
}
