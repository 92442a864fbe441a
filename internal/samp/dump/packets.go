package dump

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"time"
)

// packet is a frame as a capture has it.
type packet struct {
	time time.Time
	link uint16
	data []byte
}

// The link types of libpcap.
const (
	linkNull       = 0
	linkEthernet   = 1
	linkRawBSD     = 12
	linkRawOpenBSD = 14
	linkRaw        = 101
	linkLoop       = 108
	linkCooked     = 113
	linkIPv4       = 228
	linkCooked2    = 276
)

const (
	protocolUDP = 17
	ipHeader    = 20
	udpHeader   = 8
)

var network = binary.BigEndian

// packets finds the datagrams among the packets of a capture.
type packets struct {
	Reader
	read      func() (packet, error)
	count     int
	start     time.Time
	fragments fragments
	// A link type that is unknown is an error only if no packet had a known one.
	unknownLink error
	knownLink   bool
}

func readPackets(read func() (packet, error)) *Reader {
	p := &packets{read: read}
	p.next = p.datagram
	return &p.Reader
}

func (p *packets) datagram() (Datagram, error) {
	for {
		lost, ok := p.fragments.takeLost()
		if ok {
			return lost, nil
		}
		frame, err := p.read()
		switch {
		case err == nil:
		case len(p.fragments.open) > 0:
			p.read = func() (packet, error) { return packet{}, err }
			p.fragments.giveUp()
			continue
		case !errors.Is(err, io.EOF):
			return Datagram{}, fmt.Errorf("after packet %d: %w", p.count, err)
		case p.unknownLink != nil && !p.knownLink:
			return Datagram{}, p.unknownLink
		default:
			return Datagram{}, io.EOF
		}
		p.count++
		if p.start.IsZero() {
			p.start = frame.time
		}
		d := Datagram{Number: p.count, Time: frame.time}
		if !d.Time.IsZero() {
			d.Elapsed = d.Time.Sub(p.start)
		}
		ip, known := unwrap(frame.link, frame.data)
		p.knownLink = p.knownLink || known
		if !known && p.unknownLink == nil {
			p.unknownLink = fmt.Errorf("the capture has link type %d; known are Ethernet, loopback, Linux cooked and raw IP", frame.link)
		}
		if p.fromIP(&d, ip) {
			return d, nil
		}
	}
}

// unwrap returns what may be an IPv4 packet, or nil.
func unwrap(link uint16, frame []byte) (ip []byte, known bool) {
	switch link {
	case linkRaw, linkRawBSD, linkRawOpenBSD, linkIPv4:
		return frame, true
	case linkNull, linkLoop: // AF_INET, in the byte order of whoever captured
		if len(frame) >= 4 && (network.Uint32(frame) == 2 || network.Uint32(frame) == 2<<24) {
			ip = frame[4:]
		}
		return ip, true
	case linkEthernet:
		return afterEtherType(frame, 12, 14), true
	case linkCooked:
		return afterEtherType(frame, 14, 16), true
	case linkCooked2:
		return afterEtherType(frame, 0, 20), true
	}
	return nil, false
}

func afterEtherType(frame []byte, typeAt, headerSize int) []byte {
	for len(frame) >= headerSize {
		etherType := network.Uint16(frame[typeAt:])
		frame = frame[headerSize:]
		switch etherType {
		case 0x0800:
			return frame
		case 0x8100, 0x88A8, 0x9100: // VLAN tags
			typeAt, headerSize = 2, 4
		default:
			return nil
		}
	}
	return nil
}

// fromIP fills d, and reports whether the packet completes a datagram. It
// checks no checksum: network cards fill those in after the capture.
func (p *packets) fromIP(d *Datagram, ip []byte) bool {
	if len(ip) < ipHeader || ip[0]>>4 != 4 || ip[9] != protocolUDP {
		p.Others++
		return false
	}
	start, size := 4*int(ip[0]&0x0F), int(network.Uint16(ip[2:]))
	if size == 0 { // the network card fills this in too
		size = len(ip)
	}
	if start < ipHeader || start > min(size, len(ip)) {
		p.Others++
		return false
	}
	from, to := netip.AddrFrom4([4]byte(ip[12:])), netip.AddrFrom4([4]byte(ip[16:]))
	udp := ip[start:min(size, len(ip))]
	offset, more := 8*int(network.Uint16(ip[6:])&0x1FFF), ip[6]&0x20 != 0
	if offset == 0 {
		if len(udp) < udpHeader {
			p.Others++
			return false
		}
		d.From, d.To = netip.AddrPortFrom(from, network.Uint16(udp)), netip.AddrPortFrom(to, network.Uint16(udp[2:]))
	}
	if size > len(ip) {
		d.Damage = fmt.Errorf("the capture kept %d of its %d bytes; capture with -s 0", len(udp), size-start)
		return offset == 0
	}
	if offset > 0 || more {
		udp = p.fragments.add(fragmentKey{from, to, network.Uint16(ip[4:])}, d, offset, udp, more)
		if udp == nil {
			return false
		}
	}
	if length := int(network.Uint16(udp[4:])); length >= udpHeader && length <= len(udp) {
		d.Data = udp[udpHeader:length]
	} else {
		d.Damage = fmt.Errorf("its UDP header claims %d bytes of %d", length, len(udp))
	}
	return true
}
