package ban

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"net/netip"
	"strings"
)

// Range is one IPv4 address or many.
type Range struct{ bits, mask uint32 }

func number(addr netip.Addr) uint32 {
	b := addr.As16()
	return binary.BigEndian.Uint32(b[12:])
}

// Only returns the range of one address.
func Only(addr netip.Addr) Range { return Range{number(addr), math.MaxUint32} }

// ParseRange reads an address, one with * or *** for any of its parts, or a CIDR prefix.
func ParseRange(text string) (Range, error) {
	text = strings.TrimSpace(text)
	if prefix, err := netip.ParsePrefix(text); err == nil && prefix.Addr().Is4() {
		return Range{number(prefix.Masked().Addr()), math.MaxUint32 << (32 - prefix.Bits())}, nil
	}
	var mask uint32
	parts := strings.Split(text, ".")
	for i, part := range parts {
		mask <<= 8
		if part != "" && strings.Trim(part, "*") == "" {
			parts[i] = "0"
		} else {
			mask |= 0xFF
		}
	}
	addr, err := netip.ParseAddr(strings.Join(parts, "."))
	if err != nil || !addr.Is4() {
		return Range{}, fmt.Errorf("%.60q is not an IPv4 address, nor a range such as 192.0.2.* or 192.0.2.0/28", text)
	}
	return Range{number(addr), mask}, nil
}

// Contains reports whether addr lies in the range.
func (r Range) Contains(addr netip.Addr) bool { return number(addr)&r.mask == r.bits }

// String writes the range with stars if it can, and otherwise as a CIDR prefix.
func (r Range) String() string {
	var parts []string
	addr := [4]byte(binary.BigEndian.AppendUint32(nil, r.bits))
	for i, mask := range binary.BigEndian.AppendUint32(nil, r.mask) {
		switch mask {
		case 0:
			parts = append(parts, "*")
		case 0xFF:
			parts = append(parts, fmt.Sprint(addr[i]))
		default:
			return netip.PrefixFrom(netip.AddrFrom4(addr), bits.OnesCount32(r.mask)).String()
		}
	}
	return strings.Join(parts, ".")
}
