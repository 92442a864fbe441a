package analyser

import (
	"bytes"
	"slices"

	"knight/internal/samp/query"
	"knight/internal/samp/raknet"
)

// maxSegment is the largest datagram of a row that a server is known to send.
const maxSegment = 1000

// rows takes apart what segmentation offload (GSO) shows as one packet: a
// server's datagrams to one peer, all of one size but for a shorter last. A
// capture does not tell that size, so it is the one at which all are whole.
type rows struct {
	datagram raknet.Datagram
	scratch  []byte
}

// cut returns a packet's datagrams. One that is no row comes back as it is.
func (r *rows) cut(packet []byte) [][]byte {
	isQuery := query.IsQuery(packet)
	if !isQuery && r.whole(packet) {
		return [][]byte{packet}
	}
	begins := r.whole
	if isQuery {
		// Replies to one client are equal up to their opcode.
		begins = func(d []byte) bool { return query.IsQuery(d) && bytes.HasPrefix(d, packet[:query.HeaderSize-1]) }
	}
	for i := range min(len(packet)-1, maxSegment) {
		// Several replies together start like one reply, so for queries the smallest size is
		// right. The start of a datagram can look whole too, so for those the largest is.
		size := min(len(packet)-1, maxSegment) - i
		if isQuery {
			size = i + 1
		}
		if isRow(packet, size, begins) {
			return slices.Collect(slices.Chunk(packet, size))
		}
	}
	return [][]byte{packet}
}

// isRow goes backwards, because at a wrong size only the first piece looks valid.
func isRow(packet []byte, size int, good func([]byte) bool) bool {
	for at := (len(packet) - 1) / size * size; at >= 0; at -= size {
		if !good(packet[at:min(at+size, len(packet))]) {
			return false
		}
	}
	return true
}

// whole checks a datagram more strictly than a receiver does, so that a piece of a damaged one fails.
func (r *rows) whole(plain []byte) bool {
	if raknet.IsOffline(plain) {
		return len(plain) == offlineSize(plain[0])
	}
	if r.datagram.Decode(plain) != nil {
		return false
	}
	r.scratch = r.datagram.Append(r.scratch[:0])
	return bytes.Equal(r.scratch, plain)
}

// offlineSize is that of a server's answer in the handshake, or 0.
func offlineSize(id uint8) int {
	switch id {
	case raknet.IDCookie:
		return 3
	case raknet.IDOpenReply, raknet.IDInUse, raknet.IDFull, raknet.IDBanned:
		return 2
	}
	return 0
}
