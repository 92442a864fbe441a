package dump

import (
	"bufio"
	"encoding/binary"
	"fmt"
	"time"
)

// maxPacket is well over the 256 KiB that capture tools keep of a packet.
const maxPacket = 1 << 20

// pcap reads the classic format of tcpdump.
type pcap struct {
	input
	order binary.ByteOrder
	tick  time.Duration
	link  uint16
}

func recognisePcap(magic []byte, in *bufio.Reader) *pcap {
	if len(magic) < 4 {
		return nil
	}
	for _, order := range []binary.ByteOrder{binary.LittleEndian, binary.BigEndian} {
		switch order.Uint32(magic) {
		case 0xA1B2C3D4:
			return &pcap{input: input{Reader: in}, order: order, tick: time.Microsecond}
		case 0xA1B23C4D:
			return &pcap{input: input{Reader: in}, order: order, tick: time.Nanosecond}
		}
	}
	return nil
}

func (p *pcap) readHeader() error {
	header, err := p.take(24, false)
	if err != nil {
		return err
	}
	if major := p.order.Uint16(header[4:]); major != 2 {
		return fmt.Errorf("the file is pcap version %d, and only 2 is known", major)
	}
	p.link = uint16(p.order.Uint32(header[20:])) // the high half is about checksums
	return nil
}

func (p *pcap) next() (packet, error) {
	header, err := p.take(16, true)
	if err != nil {
		return packet{}, err
	}
	at := time.Unix(int64(p.order.Uint32(header)), int64(p.order.Uint32(header[4:]))*int64(p.tick))
	size := p.order.Uint32(header[8:])
	if size > maxPacket {
		return packet{}, fmt.Errorf("the file is damaged: a packet claims %d bytes", size)
	}
	data, err := p.take(int(size), false)
	return packet{at, p.link, data}, err
}
