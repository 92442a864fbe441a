// Package rpc is custom RPC: which ids are free, which handler owns a packet,
// the limits on it, and how payloads are read and built. It knows no socket
// and no JavaScript, and nothing in it is safe for concurrent use.
package rpc

import (
	"fmt"
	"slices"
	"strings"
)

const (
	// MaxPayload is the size of the largest payload, in bytes.
	MaxPayload = 65535
	// MaxUnreliable is the size of the largest payload that may be sent unreliably.
	MaxUnreliable = 512
)

const (
	firstFree = 186
	lastFree  = 253
	controlID = 254
	modTag    = "knight-rpc"
)

// IsFree reports whether a gamemode may use id.
func IsFree(id int) bool { return id >= firstFree && id <= lastFree }

// IsStock reports whether id is SA-MP's: neither free nor Knight's control id.
func IsStock(id int) bool { return id >= 0 && id <= 255 && !IsFree(id) && id != controlID }

// CheckID says why id is not free, and which ids are.
func CheckID(id int) error {
	var why string
	switch {
	case IsFree(id):
		return nil
	case id == controlID:
		why = "is Knight's own control id"
	case !IsStock(id):
		why = "is out of range"
	case stockNames[id] != "":
		why = "is the stock RPC " + stockNames[id]
	default:
		why = "is reserved by SA-MP"
	}
	return fmt.Errorf("RPC id %d %s; the free ids are %d-%d", id, why, firstFree, lastFree)
}

// HasTag reports whether a client's version string announces +knight-rpc.
func HasTag(version string) bool {
	return slices.Contains(strings.Split(version, "+")[1:], modTag)
}
