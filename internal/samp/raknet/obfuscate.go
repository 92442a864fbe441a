package raknet

const checksumMask = 0xAA

var unsubstitution = func() (table [256]byte) {
	for plain, wire := range substitution {
		table[wire] = byte(plain)
	}
	return table
}()

// portKeys returns what even and odd bytes are XORed with.
func portKeys(port uint16) [2]byte { return [2]byte{0, byte(port) ^ 0xCC} }

// Obfuscate appends to dst a datagram as a client sends it to the given port.
func Obfuscate(dst, plain []byte, port uint16) []byte {
	start, keys := len(dst), portKeys(port)
	dst = append(dst, 0)
	var sum byte
	for i, b := range plain {
		sum ^= b
		dst = append(dst, substitution[b]^keys[i&1])
	}
	dst[start] = sum & checksumMask
	return dst
}

// Deobfuscate undoes [Obfuscate] in place, overwriting wire even when the
// checksum turns out wrong.
func Deobfuscate(wire []byte, port uint16) (plain []byte, ok bool) {
	if len(wire) < 2 {
		return nil, false
	}
	plain, keys := wire[1:], portKeys(port)
	var sum byte
	for i, b := range plain {
		plain[i] = unsubstitution[b^keys[i&1]]
		sum ^= plain[i]
	}
	if sum&checksumMask != wire[0] {
		return nil, false
	}
	return plain, true
}
