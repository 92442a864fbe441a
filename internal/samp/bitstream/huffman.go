package bitstream

import (
	"errors"
	"sync"
)

// ErrTooLong reports a text or list that exceeds its limit.
var ErrTooLong = errors.New("text or list is too long")

// maxHuffmanBits is the most whole bytes that the 16-bit count can announce.
const maxHuffmanBits = 0xFFF8

// HuffmanFit returns how many bytes of text one Huffman string can hold.
// That is never fewer than 4095.
func HuffmanFit(text []byte) int {
	n, _ := huffmanSize(text)
	return n
}

func huffmanSize(text []byte) (n, size int) {
	for i, b := range text {
		next := size + int(huffmanCodes[b].bits)
		if next > maxHuffmanBits {
			return i, size
		}
		size = next
	}
	return len(text), size
}

// Huffman writes the first [HuffmanFit] bytes of text as a Huffman string.
func (w *Writer) Huffman(text []byte) {
	n, size := huffmanSize(text)
	padding := -size & 7
	w.Compressed16(uint16(size + padding))
	for _, b := range text[:n] {
		w.Bits(uint32(huffmanCodes[b].value), int(huffmanCodes[b].bits))
	}
	// Zeros would read as letters, so the padding is the start of a long code.
	long := huffmanCodes[0]
	w.Bits(uint32(long.value)>>(int(long.bits)-padding), padding)
}

// huffmanTree gives the two branches of each node. A leaf is the complement of
// its byte, so it is negative.
var huffmanTree = sync.OnceValue(func() *[255][2]int16 {
	var tree [255][2]int16
	nodes := int16(1)
	for b, code := range huffmanCodes {
		node := int16(0)
		for shift := code.bits - 1; shift > 0; shift-- {
			branch := &tree[node][code.value>>shift&1]
			if *branch == 0 {
				*branch = nodes
				nodes++
			}
			node = *branch
		}
		tree[node][code.value&1] = ^int16(b)
	}
	return &tree
})

// AppendHuffman reads a Huffman string of at most limit bytes onto dst.
func (r *Reader) AppendHuffman(dst []byte, limit int) []byte {
	size := int(r.Compressed16())
	start, ok := r.take(size)
	if !ok {
		return dst
	}
	tree, node, before := huffmanTree(), int16(0), len(dst)
	for i := start; i < start+size; i++ {
		node = tree[node][r.data[i>>3]>>(7-i&7)&1]
		if node >= 0 {
			continue
		}
		if len(dst)-before >= limit {
			r.Fail(ErrTooLong)
			return dst[:before]
		}
		dst, node = append(dst, byte(^node)), 0
	}
	return dst
}
