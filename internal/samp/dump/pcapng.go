package dump

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/bits"
	"time"
)

const (
	sectionMagic = "\n\r\r\n"

	blockSection   = 0x0A0D0D0A
	blockInterface = 1
	blockOldPacket = 2
	blockSimple    = 3
	blockEnhanced  = 6

	optionResolution = 9
	optionOffset     = 14

	maxInterfaces = 1 << 16
)

var errBlock = errors.New("the file is damaged: a block does not hold what it claims")

// pcapng reads the format of Wireshark. Each section has its own byte order
// and interfaces, so files may be joined with cat.
type pcapng struct {
	input
	order      binary.ByteOrder
	interfaces []netInterface
}

type netInterface struct {
	link      uint16
	perSecond uint64
	offset    int64
}

func (p *pcapng) next() (packet, error) {
	for {
		kind, body, err := p.block()
		switch {
		case err != nil:
		case kind == blockSection:
			err = p.beginSection(body)
		case kind == blockInterface:
			err = p.addInterface(body)
		case kind == blockSimple && len(body) >= 4 && len(p.interfaces) > 0:
			return packet{link: p.interfaces[0].link, data: body[4:]}, nil
		case kind == blockEnhanced && len(body) >= 20:
			return p.packet(p.order.Uint32(body), body)
		case kind == blockOldPacket && len(body) >= 20:
			return p.packet(uint32(p.order.Uint16(body)), body)
		default:
			err = errBlock
		}
		if err != nil {
			return packet{}, err
		}
	}
}

// block returns the next block of a kind that matters.
func (p *pcapng) block() (kind uint32, body []byte, err error) {
	for {
		header, err := p.take(8, true)
		if err != nil {
			return 0, nil, err
		}
		if string(header[:4]) == sectionMagic {
			if err := p.findOrder(); err != nil {
				return 0, nil, err
			}
		}
		kind, size := p.order.Uint32(header), p.order.Uint32(header[4:])
		wanted := kind == blockSection || kind == blockEnhanced || (kind >= blockInterface && kind <= blockSimple)
		if size < 12 || size%4 != 0 || size >= 1<<31 || (wanted && size > maxPacket) {
			return 0, nil, fmt.Errorf("the file is damaged: a block claims %d bytes", size)
		}
		if !wanted {
			if _, err := p.Discard(int(size) - 8); err != nil {
				return 0, nil, cutShort(err)
			}
			continue
		}
		body, err = p.take(int(size)-8, false)
		if err == nil && p.order.Uint32(body[len(body)-4:]) != size {
			err = errBlock
		}
		return kind, body[:len(body)-4], err
	}
}

func (p *pcapng) findOrder() error {
	mark, err := p.Peek(4)
	switch string(mark) {
	case "\x1A\x2B\x3C\x4D":
		p.order = binary.BigEndian
	case "\x4D\x3C\x2B\x1A":
		p.order = binary.LittleEndian
	default:
		if err == nil {
			err = errBlock
		}
	}
	return cutShort(err)
}

func (p *pcapng) beginSection(body []byte) error {
	if len(body) < 16 {
		return errBlock
	}
	if major := p.order.Uint16(body[4:]); major != 1 {
		return fmt.Errorf("the file is pcapng version %d, and only 1 is known", major)
	}
	p.interfaces = p.interfaces[:0]
	return nil
}

func (p *pcapng) addInterface(body []byte) error {
	if len(body) < 8 || len(p.interfaces) == maxInterfaces {
		return errBlock
	}
	added := netInterface{link: p.order.Uint16(body), perSecond: 1e6}
	for options := body[8:]; len(options) >= 4; {
		code, size := p.order.Uint16(options), int(p.order.Uint16(options[2:]))
		end := 4 + (size+3)&^3
		switch {
		case end > len(options):
			return errBlock
		case code == optionResolution && size == 1:
			added.perSecond = ticksPerSecond(options[4])
			if added.perSecond == 0 {
				return errBlock
			}
		case code == optionOffset && size == 8:
			added.offset = int64(p.order.Uint64(options[4:]))
		}
		options = options[end:]
	}
	p.interfaces = append(p.interfaces, added)
	return nil
}

// ticksPerSecond reads a power of ten, or of two if the high bit is set. It
// returns 0 for one that overflows.
func ticksPerSecond(resolution byte) uint64 {
	if resolution&0x80 != 0 {
		return 1 << (resolution & 0x7F)
	}
	if resolution > 19 {
		return 0
	}
	ticks := uint64(1)
	for range resolution {
		ticks *= 10
	}
	return ticks
}

func (p *pcapng) packet(index uint32, body []byte) (packet, error) {
	size := p.order.Uint32(body[12:])
	if index >= uint32(len(p.interfaces)) || size > uint32(len(body)-20) {
		return packet{}, errBlock
	}
	from := p.interfaces[index]
	ticks := uint64(p.order.Uint32(body[4:]))<<32 | uint64(p.order.Uint32(body[8:]))
	high, low := bits.Mul64(ticks%from.perSecond, 1e9)
	nanos, _ := bits.Div64(high, low, from.perSecond)
	return packet{time.Unix(int64(ticks/from.perSecond)+from.offset, int64(nanos)), from.link, body[20:][:size]}, nil
}
