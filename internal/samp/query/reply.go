package query

import (
	"encoding/binary"

	"knight/internal/text/codepage"
)

// MaxListed is the most players that a reply names. By convention a fuller server
// does not answer OpClients and OpDetails at all.
const MaxListed = 100

// MaxRuleText is the most bytes of a rule's name or value.
const MaxRuleText = maxShortText

// Browsers keep these texts in buffers of a fixed size.
const (
	maxServerName = 63
	maxInfoText   = 39
	maxShortText  = 255
	maxRconLine   = 1024
)

// Info is a server's line in a browser.
type Info struct {
	Password             bool
	Players, MaxPlayers  int
	Name, Mode, Language string
}

// Links are what open.mp's launcher shows beside a server.
type Links struct{ Discord, BannerLight, BannerDark, Logo string }

// Player is one entry of a player list.
type Player struct {
	ID    int
	Name  string
	Score int32
	Ping  uint32
}

// AppendInfo appends the body of the reply to OpInfo.
func AppendInfo(dst []byte, info Info, page *codepage.Page) []byte {
	var locked byte
	if info.Password {
		locked = 1
	}
	dst = append(dst, locked)
	dst = binary.LittleEndian.AppendUint16(dst, uint16(info.Players))
	dst = binary.LittleEndian.AppendUint16(dst, uint16(info.MaxPlayers))
	dst = appendText(dst, 4, info.Name, maxServerName, page)
	dst = appendText(dst, 4, info.Mode, maxInfoText, page)
	return appendText(dst, 4, info.Language, maxInfoText, page)
}

// AppendLinks appends the body of the reply to OpLinks. Links go as they are,
// not in a code page, and whole: the settings limit their length.
func AppendLinks(dst []byte, links Links) []byte {
	for _, link := range []string{links.Discord, links.BannerLight, links.BannerDark, links.Logo} {
		dst = append(binary.LittleEndian.AppendUint32(dst, uint32(len(link))), link...)
	}
	return dst
}

// AppendClients appends the body of the reply to OpClients: the names and
// scores of the first [MaxListed] players.
func AppendClients(dst []byte, players []Player, page *codepage.Page) []byte {
	return appendPlayers(dst, players, false, page)
}

// AppendDetails appends the body of the reply to OpDetails, which adds the ping
// and the low byte of the id to what [AppendClients] lists.
func AppendDetails(dst []byte, players []Player, page *codepage.Page) []byte {
	return appendPlayers(dst, players, true, page)
}

// AppendRconLine appends the body of one reply to OpRcon.
func AppendRconLine(dst []byte, line string, page *codepage.Page) []byte {
	return appendText(dst, 2, line, maxRconLine, page)
}

func appendPlayers(dst []byte, players []Player, detailed bool, page *codepage.Page) []byte {
	players = players[:min(len(players), MaxListed)]
	dst = binary.LittleEndian.AppendUint16(dst, uint16(len(players)))
	for _, p := range players {
		if detailed {
			dst = append(dst, byte(p.ID))
		}
		dst = appendText(dst, 1, p.Name, maxShortText, page)
		dst = binary.LittleEndian.AppendUint32(dst, uint32(p.Score))
		if detailed {
			dst = binary.LittleEndian.AppendUint32(dst, p.Ping)
		}
	}
	return dst
}

// appendText appends a length of size bytes, then the text.
func appendText(dst []byte, size int, text string, limit int, page *codepage.Page) []byte {
	start := len(dst)
	dst = page.Encode(append(dst, make([]byte, size)...), text, limit)
	for i := range size {
		dst[start+i] = byte((len(dst) - start - size) >> (8 * i))
	}
	return dst
}
