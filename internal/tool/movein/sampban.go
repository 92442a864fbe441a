package movein

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"knight/internal/operator/ban"
)

// A ban in samp.ban is "192.0.2.7 [31/01/26 | 18:00:00] Name - reason", or a bare address.
// Lines are not to be trusted. The old server appends to a last line that has no
// line end, and writes an address with the line end that a script gave it.

const ownReason = `(?:INGAME|IP|CONSOLE) BAN`

var (
	stamp = regexp.MustCompile(`\[[\d/. -]+\|[^\]|]{0,20}\]`)
	// lastAddress ends a text, and may start within a word.
	lastAddress = regexp.MustCompile(`[\d*]+(\.[\d*]+){2,3}(/\d+)?\s*$`)
	addressList = regexp.MustCompile(`^([\d*]+(\.[\d*]+){3}(/\d+)?[,;]?)+$`)
	// appendedAddress follows one of the old server's own reasons.
	appendedAddress = regexp.MustCompile(ownReason + `(\d[\d*.]+)$`)
	endsInOwnReason = regexp.MustCompile(ownReason + `$`)
	// dash also matches the long dash that an editor may have put in.
	dash = regexp.MustCompile(` [-–—]( |$)`)
)

func (s *Server) takeSAMPBans(text string) error {
	var pending string
	var pendingLine int
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimFunc(line, isBlank)
		switch {
		case line == "":
		case line[0] == '[' && pending != "" && !stamp.MatchString(pending):
			pending += " " + line
		default:
			s.takeBanLine(pending, pendingLine)
			pending, pendingLine = line, i+1
		}
	}
	s.takeBanLine(pending, pendingLine)
	return nil
}

func (s *Server) takeBanLine(line string, number int) {
	if line == "" || line[0] == '#' || line[0] == ';' || strings.HasPrefix(line, "//") {
		return
	}
	place, start, searched := fmt.Sprint("samp.ban:", number), 0, 0
	for _, at := range stamp.FindAllStringIndex(line, -1) {
		next := at[0]
		if address := lastAddress.FindStringIndex(line[searched:at[0]]); address != nil {
			next = searched + address[0]
		}
		// Before the first stamp there is only an address, unless a whole ban stands there.
		if searched > 0 || strings.ContainsFunc(strings.TrimSpace(line[:next]), isBlank) {
			if !endsInOwnReason.MatchString(line[start:next]) {
				next += s.digitsOfReason(line[next:at[0]], place)
			}
			s.takeBan(line[start:next], place)
			start = next
		}
		searched = at[1]
	}
	if at := appendedAddress.FindStringSubmatchIndex(line[start:]); at != nil {
		s.takeBan(line[start:start+at[2]], place)
		start += at[2]
	}
	s.takeBan(line[start:], place)
}

// digitsOfReason counts the leading digits of an address that belong to the previous ban's
// reason. "145.1.2.8" may be that address, or "1" and 45.1.2.8. It takes the longest address
// and reports the others.
func (s *Server) digitsOfReason(joined, place string) int {
	joined = strings.TrimSpace(joined)
	var readings []string
	firstDot := strings.IndexByte(joined, '.')
	for i := max(firstDot-3, 0); i < firstDot; i++ {
		if _, err := strconv.ParseUint(joined[i:firstDot], 10, 8); err == nil && joined[i] != '0' {
			readings = append(readings, joined[i:])
		}
	}
	if readings == nil {
		return 0
	}
	if len(readings) > 1 {
		s.toCheck("%s: an address is joined to the reason before it. %.40s is banned; if that reason ends in a digit, %.80s was meant.",
			place, readings[0], strings.Join(readings[1:], " or "))
	}
	return len(joined) - len(readings[0])
}

func (s *Server) takeBan(text, place string) {
	var e ban.Entry
	text = strings.Join(strings.Fields(text), " ")
	if at := stamp.FindStringIndex(text); at != nil {
		e.Time = parseTime(strings.ReplaceAll(text[at[0]:at[1]], " ", ""), "[2/1/06|15:4:5]", "[2/1/2006|15:4:5]")
		parts := append(dash.Split(text[at[1]:], 2), "")
		e.Name, e.Reason = strings.TrimSpace(parts[0]), parts[1]
		if e.Name == "NONE" {
			e.Name = ""
		}
		text = text[:at[0]]
	}
	// People also list several addresses on one line.
	words := strings.Fields(text)
	var addresses []string
	for len(words) > 0 && (addresses == nil || addressList.MatchString(words[0])) {
		addresses = append(addresses, strings.FieldsFunc(words[0], func(r rune) bool { return r == ',' || r == ';' })...)
		words = words[1:]
	}
	if addresses == nil {
		s.notCarried("%s: a ban has no address before its date", place)
	}
	e.Reason = strings.TrimSpace(strings.Join(words, " ") + " " + e.Reason)
	for _, address := range addresses {
		s.addBan(address, e, place)
	}
}
