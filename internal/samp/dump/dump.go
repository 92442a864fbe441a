// Package dump reads the UDP datagrams of a pcap, a pcapng or a recording, one
// at a time and in bounded memory, and writes the lines of a recording.
//
// It does without gopacket, whose tables every idle server would pay for.
package dump

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"time"
)

// Datagram is one UDP payload, or what is known of one that cannot be read.
type Datagram struct {
	// Number is the packet's in a capture, from 1, or the line's in a recording.
	Number int
	// Time is zero if the file does not tell. Elapsed counts from its first packet.
	Time    time.Time
	Elapsed time.Duration
	// From and To are invalid if the damage hides them.
	From, To netip.AddrPort
	// Data is valid until the next read.
	Data   []byte
	Damage error
}

// ErrTruncated is how a file ends that was copied while it was being written.
var ErrTruncated = errors.New("the file is cut short")

// Reader reads one file.
type Reader struct {
	// Header is nil unless the file is a recording.
	Header *Header
	// Others counts the packets so far that were not UDP over IPv4.
	Others int

	next func() (Datagram, error)
}

// Next returns the next datagram, or io.EOF.
func (r *Reader) Next() (Datagram, error) { return r.next() }

// Open tells the format by the first bytes. The file may be gzipped.
func Open(file io.Reader) (*Reader, error) {
	in := bufio.NewReaderSize(file, 64<<10)
	magic, err := in.Peek(4)
	if bytes.HasPrefix(magic, []byte{0x1F, 0x8B}) {
		var unzipped *gzip.Reader
		unzipped, err = gzip.NewReader(in)
		if err != nil {
			return nil, fmt.Errorf("cannot unzip the file: %w", err)
		}
		in = bufio.NewReader(unzipped)
		magic, err = in.Peek(4)
	}
	switch {
	case err != nil && !errors.Is(err, io.EOF):
		return nil, cutShort(err)
	case len(magic) == 0:
		return nil, errors.New("the file is empty")
	case string(magic) == sectionMagic:
		return readPackets((&pcapng{input: input{Reader: in}}).next), nil
	}
	if p := recognisePcap(magic, in); p != nil {
		return readPackets(p.next), p.readHeader()
	}
	return openRecording(in)
}

// input reads records into one buffer.
type input struct {
	*bufio.Reader
	buf []byte
}

// take returns io.EOF only if first is set and no byte is left.
func (in *input) take(n int, first bool) ([]byte, error) {
	if cap(in.buf) < n {
		in.buf = make([]byte, n)
	}
	_, err := io.ReadFull(in, in.buf[:n])
	if first && errors.Is(err, io.EOF) {
		return nil, io.EOF
	}
	return in.buf[:n], cutShort(err)
}

func cutShort(err error) error {
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrTruncated
	}
	return err
}
