package dump

import (
	"bufio"
	"bytes"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"net/netip"
	"strconv"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Version is that of the recordings which this release writes. A file that
// names none is of version 1.
const Version = 1

const maxLine = 4 << 20

// Header is the first line of a recording.
type Header struct {
	Version int       `json:"format_version"`
	Started time.Time `json:"started,omitzero"`
	// Port is the one that clients dial, and scramble their datagrams with.
	Port     uint16     `json:"server_port"`
	Address  netip.Addr `json:"server_address,omitzero"`
	Codepage string     `json:"codepage,omitempty"`
	Clients  []Client   `json:"clients"`
}

// Client is one of those in a recording.
type Client struct {
	Index    int            `json:"client"`
	Address  netip.AddrPort `json:"address"`
	Nick     string         `json:"nick"`
	Protocol string         `json:"protocol,omitempty"`
	// Player is the player's id. It is given if the recording begins after the join.
	Player *int `json:"player,omitempty"`
}

// The values of [Client.Protocol].
const (
	Protocol037  = "0.3.7"
	Protocol03DL = "0.3.DL"
)

// Server is the server's end of every datagram.
func (h *Header) Server() netip.AddrPort {
	if !h.Address.IsValid() {
		return netip.AddrPortFrom(netip.IPv4Unspecified(), h.Port)
	}
	return netip.AddrPortFrom(h.Address.WithZone(""), h.Port)
}

// Append appends the header as a line.
func (h *Header) Append(dst []byte) []byte {
	line, _ := json.Marshal(h) // only a year past 9999 could fail
	return append(append(dst, line...), '\n')
}

// AppendDatagram appends the line of a datagram of client 0.
func AppendDatagram(dst []byte, elapsed time.Duration, toServer bool, data []byte) []byte {
	dst = strconv.AppendFloat(append(dst, `{"t_ms":`...), float64(elapsed.Microseconds())/1000, 'f', -1, 64)
	dst = append(append(append(dst, `,"client":0,"dir":"`...), Direction(toServer)...), `","hex":"`...)
	return append(hex.AppendEncode(dst, data), "\"}\n"...)
}

// Direction spells one as a recording does.
func Direction(toServer bool) string {
	if toServer {
		return "c2s"
	}
	return "s2c"
}

type recording struct {
	Reader
	lines   *bufio.Scanner
	number  int
	clients map[int]netip.AddrPort
}

func openRecording(in io.Reader) (*Reader, error) {
	// A shell's redirection on Windows adds a byte order mark, or makes UTF-16.
	r := &recording{lines: bufio.NewScanner(transform.NewReader(in, unicode.BOMOverride(transform.Nop)))}
	r.lines.Buffer(nil, maxLine)
	r.next = r.datagram
	line, err := r.line()
	if err != nil && !errors.Is(err, io.EOF) && !errors.Is(err, bufio.ErrTooLong) {
		return nil, err
	}
	if !bytes.HasPrefix(line, []byte("{")) {
		return nil, errors.New("the file is no pcap, pcapng or recording; editcap converts other captures to pcapng")
	}
	// The version is read alone, as a newer header may have another shape.
	var stamp struct {
		Version int `json:"format_version"`
	}
	if json.Unmarshal(line, &stamp) == nil && stamp.Version > Version {
		return nil, fmt.Errorf("the recording has format version %d, and this knightd reads up to %d", stamp.Version, Version)
	}
	if err := json.Unmarshal(line, &r.Header); err != nil {
		return nil, fmt.Errorf("line %d is not the header of a recording, which has one JSON object a line: %w", r.number, err)
	}
	if r.Header.Port == 0 {
		return nil, fmt.Errorf("line %d is not the header of a recording: it has no server_port", r.number)
	}
	r.clients = map[int]netip.AddrPort{}
	for i := range r.Header.Clients {
		c := &r.Header.Clients[i]
		if c.Address.IsValid() { // a zone is free text
			c.Address = netip.AddrPortFrom(c.Address.Addr().WithZone(""), c.Address.Port())
			r.clients[c.Index] = c.Address
		}
	}
	return &r.Reader, nil
}

// line returns the next that is not blank.
func (r *recording) line() ([]byte, error) {
	for r.lines.Scan() {
		r.number++
		if line := bytes.Trim(r.lines.Bytes(), " \t\r\x1a"); len(line) > 0 {
			return line, nil
		}
	}
	if err := r.lines.Err(); err != nil {
		return nil, fmt.Errorf("after line %d: %w", r.number, cutShort(err))
	}
	return nil, io.EOF
}

func (r *recording) datagram() (Datagram, error) {
	line, err := r.line()
	if err != nil {
		return Datagram{}, err
	}
	d := Datagram{Number: r.number}
	d.Damage = r.parse(&d, line)
	return d, nil
}

func (r *recording) parse(d *Datagram, line []byte) error {
	var row struct {
		Ms     *float64 `json:"t_ms"`
		Client *uint16
		Dir    string
		Hex    *string
	}
	if err := json.Unmarshal(line, &row); err != nil {
		return fmt.Errorf("the line is no datagram: %w", err)
	}
	if row.Ms == nil || row.Client == nil || row.Hex == nil {
		return errors.New("the line lacks t_ms, client or hex")
	}
	d.Elapsed = time.Duration(math.Round(*row.Ms * float64(time.Millisecond)))
	if !r.Header.Started.IsZero() {
		d.Time = r.Header.Started.Add(d.Elapsed)
	}
	client, listed := r.clients[int(*row.Client)]
	if !listed {
		client = netip.AddrPortFrom(netip.IPv4Unspecified(), *row.Client)
	}
	switch row.Dir {
	case Direction(true):
		d.From, d.To = client, r.Header.Server()
	case Direction(false):
		d.From, d.To = r.Header.Server(), client
	default:
		return fmt.Errorf("dir is %.20q, not c2s or s2c", row.Dir)
	}
	var err error
	d.Data, err = hex.DecodeString(*row.Hex)
	if err != nil {
		return errors.New("hex is not pairs of hex digits")
	}
	return nil
}
