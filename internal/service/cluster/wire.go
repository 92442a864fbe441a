package cluster

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"
)

// The format is described in docs/reference/details/cluster.md. New kinds, and new fields at the
// end of a frame that has no value, need no new version.
const (
	magic       = "KC"
	wireVersion = 1
)

type kind uint8

const (
	hello kind = iota + 1
	here
	bye
	probe
	publish
	request
	reply
	refusal
	find
	found
)

// frame has the fields of every kind.
type frame struct {
	kind kind
	// instance and server are the sender's.
	instance uint64
	server   string
	// serial pairs an answer with its question.
	serial uint64

	started             uint64
	limit               time.Duration
	players, maxPlayers uint16
	player              uint16
	name, topic, code   string
	topics              []string
	value               []byte
}

// layout both writes and reads what follows the version.
func (f *frame) layout(c *coder) {
	number(c, &f.kind, 1)
	number(c, &f.instance, 8)
	number(c, &f.serial, 8)
	c.text(&f.server)
	switch f.kind {
	case here:
		number(c, &f.started, 8)
		c.duration(&f.limit)
		number(c, &f.players, 2)
		number(c, &f.maxPlayers, 2)
		c.text(&f.name)
		c.texts(&f.topics)
	case publish:
		c.text(&f.topic)
		c.rest(&f.value)
	case request:
		c.text(&f.topic)
		c.duration(&f.limit)
		c.rest(&f.value)
	case reply:
		c.rest(&f.value)
	case refusal:
		c.text(&f.code)
		c.rest(&f.value)
	case find:
		c.text(&f.name)
	case found:
		c.text(&f.name)
		number(c, &f.player, 2)
	}
}

func (f *frame) encode() []byte {
	c := coder{writing: true, data: append(make([]byte, 0, 64+len(f.topic)+len(f.value)), magic...)}
	c.data = append(c.data, wireVersion)
	f.layout(&c)
	return c.data
}

var errMalformed = errors.New("it is malformed")

// decode returns a frame that shares the bytes.
func decode(data []byte) (*frame, error) {
	if len(data) <= len(magic) || string(data[:len(magic)]) != magic {
		return nil, errors.New("it is not from Knight")
	}
	if version := data[len(magic)]; version != wireVersion {
		return nil, fmt.Errorf("it has version %d of the cluster's format, and this knightd knows only version %d", version, wireVersion)
	}
	f, c := &frame{}, coder{data: data[len(magic)+1:]}
	f.layout(&c)
	if c.failed || f.instance == Everyone || f.server == "" || len(f.value) > MaxValue {
		return nil, errMalformed
	}
	return f, nil
}

// coder appends to data, or else reads from it and remembers a failure.
type coder struct {
	data            []byte
	writing, failed bool
}

func (c *coder) take(size int) []byte {
	if size > len(c.data) {
		c.failed, size = true, 0
	}
	taken := c.data[:size]
	c.data = c.data[size:]
	return taken
}

func number[N ~uint8 | ~uint16 | ~uint32 | ~uint64](c *coder, n *N, size int) {
	var wide [8]byte
	if c.writing {
		binary.LittleEndian.PutUint64(wide[:], uint64(*n))
		c.data = append(c.data, wide[:size]...)
		return
	}
	copy(wide[:], c.take(size))
	*n = N(binary.LittleEndian.Uint64(wide[:]))
}

func (c *coder) duration(d *time.Duration) {
	ms := uint32(d.Milliseconds())
	number(c, &ms, 4)
	*d = time.Duration(ms) * time.Millisecond
}

// text cuts what is too long, which only a server's name can be.
func (c *coder) text(s *string) {
	if len(*s) > math.MaxUint8 {
		*s = strings.ToValidUTF8((*s)[:math.MaxUint8], "")
	}
	size := uint8(len(*s))
	number(c, &size, 1)
	if c.writing {
		c.data = append(c.data, *s...)
	} else {
		*s = string(c.take(int(size)))
	}
}

func (c *coder) texts(list *[]string) {
	count := uint16(len(*list))
	number(c, &count, 2)
	if count > maxHandlers {
		c.failed = true
		return
	}
	if !c.writing && count > 0 {
		*list = make([]string, count)
	}
	for i := range *list {
		c.text(&(*list)[i])
	}
}

func (c *coder) rest(value *[]byte) {
	if c.writing {
		c.data = append(c.data, *value...)
	} else {
		*value = c.take(len(c.data))
	}
}
