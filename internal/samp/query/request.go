// Package query reads the requests of server browsers and builds the replies.
// Queries are plain datagrams that need no connection.
package query

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// HeaderSize is the length of "SAMP", an address, a port and an opcode.
const HeaderSize = 11

// The values of [Request.Op].
const (
	OpInfo    = 'i'
	OpRules   = 'r'
	OpClients = 'c'
	OpDetails = 'd'
	OpPing    = 'p'
	OpRcon    = 'x'
	OpLinks   = 'o' // open.mp's own
)

// The ways in which [Parse] fails.
var (
	ErrNotQuery = errors.New("datagram is not a query")
	ErrOpcode   = errors.New("query has an unknown opcode")
	ErrLength   = errors.New("query has the wrong length")
)

// Request is one query.
type Request struct {
	Header            [HeaderSize]byte // every reply starts with it
	Op                byte
	Ping              [4]byte // the body of the reply to OpPing
	Password, Command []byte  // of OpRcon; they point into the datagram
}

// IsQuery tells a query from game traffic, which never starts with an 'S'.
func IsQuery(datagram []byte) bool {
	return len(datagram) >= HeaderSize && bytes.HasPrefix(datagram, []byte("SAMP"))
}

// Parse reads a query, which must have exactly the right length.
func Parse(datagram []byte) (Request, error) {
	if !IsQuery(datagram) {
		return Request{}, ErrNotQuery
	}
	req := Request{Header: [HeaderSize]byte(datagram), Op: datagram[HeaderSize-1]}
	rest, ok := datagram[HeaderSize:], true
	switch req.Op {
	case OpInfo, OpRules, OpClients, OpDetails, OpLinks:
	case OpPing:
		n := copy(req.Ping[:], rest)
		rest, ok = rest[n:], n == len(req.Ping)
	case OpRcon:
		req.Password, rest, _ = cutText(rest) // a failure leaves nothing, so the next fails too
		req.Command, rest, ok = cutText(rest)
	default:
		return Request{}, ErrOpcode
	}
	if !ok || len(rest) > 0 {
		return Request{}, ErrLength
	}
	return req, nil
}

func cutText(data []byte) (text, rest []byte, ok bool) {
	if len(data) < 2 {
		return nil, nil, false
	}
	end := 2 + int(binary.LittleEndian.Uint16(data))
	if end > len(data) {
		return nil, nil, false
	}
	return data[2:end:end], data[end:], true
}
