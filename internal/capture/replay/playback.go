package replay

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"time"

	"knight/client"
	"knight/internal/samp/geom"
	"knight/internal/samp/protocol"
	"knight/internal/samp/secret"
	"knight/internal/text/codepage"
)

const (
	// dialogWait is how long an answer waits for the new server to show a dialog.
	dialogWait = 5 * time.Second
	retryAfter = 10 * time.Millisecond
)

// Setup says how to replay a recording on a new server.
type Setup struct {
	// Bot has joined, and is silent.
	Bot *client.Bot
	// IDs has the new id of the recorded things that are not to be matched automatically.
	IDs map[ID]int
	// Passwords answer [Recording.Prompts]. A nil one was not supplied.
	Passwords []*string
	// Codepage is the new server's setting, and PlayerCodepage returns the one that it uses for the bot.
	Codepage       *codepage.Page
	PlayerCodepage func() *codepage.Page
	// Note is told, once each, of the differences that may change the outcome.
	Note func(text string)
}

// Playback is a replay under way.
type Playback struct {
	Setup
	recording *Recording
	next      int
	// zero is when the file's time 0 was. A wait moves it.
	zero   time.Time
	waited time.Duration

	// recorded, dialog and pos are the recorded player's world, as of the last step.
	recorded map[ID]entity
	dialog   *entity
	pos      geom.Vec3
	pairs    map[ID]int
	noted    map[string]bool
}

// Play begins a replay, which [Playback.Step] then carries out.
func (r *Recording) Play(now time.Time, s Setup) *Playback {
	return &Playback{
		Setup: s, recording: r, zero: now.Add(-r.began),
		recorded: map[ID]entity{}, pairs: map[ID]int{}, noted: map[string]bool{},
	}
}

// PlayerNamed returns the recorded id of another player.
func (r *Recording) PlayerNamed(name string) (id int, ok bool) {
	for _, s := range r.steps {
		if s.shown != nil && s.shown.Kind == Player && strings.EqualFold(s.shown.text, name) {
			return s.shown.Number, true
		}
	}
	return 0, false
}

var errNotYet = errors.New("the message has to wait")

// Step sends what is due, and returns when to call it again. It returns the zero
// time at the end of the recording, or if the server has dropped the bot.
func (p *Playback) Step(now time.Time) (next time.Time, err error) {
	for ; p.next < len(p.recording.steps) && p.Bot.Err() == nil; p.next++ {
		s := p.recording.steps[p.next]
		if s.shown != nil {
			p.see(*s.shown)
		}
		if !p.recording.isReplayed(s) {
			continue
		}
		if due := p.zero.Add(s.at); due.After(now) {
			return due, nil
		}
		err := p.send(s.sent)
		if errors.Is(err, errNotYet) || errors.Is(err, client.ErrBusy) || errors.Is(err, client.ErrNotJoined) {
			p.zero, p.waited = p.zero.Add(retryAfter), p.waited+retryAfter
			return now.Add(retryAfter), nil
		}
		if errors.Is(err, errUnsendable) {
			return time.Time{}, fmt.Errorf("at %.3f s: %w", s.at.Seconds(), err)
		}
		if err != nil && p.Bot.Err() == nil {
			p.note(fmt.Sprintf("%v is left out: %v", s.sent.Kind, err))
		}
		p.waited = 0
	}
	return time.Time{}, nil
}

var errUnsendable = errors.New("the password does not fit the message")

func (p *Playback) send(m *message) error {
	f, err := p.withText(m)
	if err != nil {
		return err
	}
	if stock, whole := p.recording.decode(f); stock != nil {
		if pos, ok := positionIn(stock); ok && whole {
			p.pos = pos
		}
		if answer, ok := stock.(*protocol.DialogResponse); ok {
			f, err = p.answerDialog(f, answer, m.secret)
		} else {
			f = p.patch(f, stock, func() { changeIDs(stock, p.find) })
		}
	}
	if err != nil {
		return err
	}
	return p.Bot.SendRaw(f.Kind.Append(nil, f.Payload, f.Bits))
}

// patch returns a frame in which only the bits that change touches are changed. Encoding
// the message anew would lose what decoding mends or refuses, which is often the cheat.
func (p *Playback) patch(f protocol.Frame, m protocol.Message, change func()) protocol.Frame {
	before := encode(m, p.dialect()).Payload
	change()
	after := encode(m, p.dialect()).Payload
	f.Payload = bytes.Clone(f.Payload)
	for i := range min(len(f.Payload), len(before)) {
		f.Payload[i] ^= before[i] ^ after[i]
	}
	return f
}

func (p *Playback) dialect() protocol.Dialect {
	return protocol.Dialect{DL: p.recording.DL, Page: p.PlayerCodepage()}
}

// withText returns a message with its password, and with its text in the new server's code page.
func (p *Playback) withText(m *message) (protocol.Frame, error) {
	if s := m.secret; s != nil {
		password := secret.Hidden
		if given := p.Passwords[s.prompt]; given != nil {
			password = *given
		} else if m.Kind != new(protocol.DialogResponse).Kind() {
			p.noteNoPassword(s)
		}
		payload, err := s.fill(password, p.dialect())
		if err != nil {
			return m.Frame, fmt.Errorf("%w: %w", errUnsendable, err)
		}
		return protocol.Frame{Kind: m.Kind, Payload: payload, Bits: 8 * len(payload)}, nil
	}
	// If the recorded page is the server's setting, a script may have changed it after the
	// recording began, on both servers. The bytes are then right as they are.
	recorded, live := p.recording.page.Name(), p.PlayerCodepage()
	if recorded == p.Codepage.Name() || recorded == live.Name() {
		return m.Frame, nil
	}
	stock, whole := p.recording.decode(m.Frame)
	text := textIn(stock)
	if text == nil || !whole {
		return m.Frame, nil
	}
	if live.Decode(live.Encode(nil, *text, protocol.MaxCommand)) != *text {
		p.note(fmt.Sprintf("the recorded text is in %s, and %s lacks some of its characters", recorded, live.Name()))
	}
	return encode(stock, p.dialect()), nil
}

// answerDialog makes an answer to the recorded dialog one to the dialog that is open now.
// An answer to a dialog that was not open is forged, and keeps its id.
func (p *Playback) answerDialog(f protocol.Frame, answer *protocol.DialogResponse, s *hiddenText) (protocol.Frame, error) {
	recorded := ID{Dialog, int(answer.Dialog)}
	wasOpen := (p.dialog != nil && p.dialog.ID == recorded) || (p.dialog == nil && !p.recording.sawJoin)
	id, given := p.IDs[recorded]
	open := p.Bot.View().Dialog
	switch {
	case wasOpen && open == nil && p.waited < dialogWait:
		return f, errNotYet
	case given:
	case !wasOpen:
		id = recorded.Number
	case open == nil:
		id = recorded.Number
		p.note(fmt.Sprintf("no dialog is open for the recorded answer to dialog %d", id))
	default:
		id = open.ID
		if p.dialog != nil && p.dialog.text != open.Title {
			p.note(fmt.Sprintf("the answer to the recorded %s goes to the dialog %.40q", p.dialog, open.Title))
		}
	}
	var rows []string
	if open != nil && open.ID == id {
		rows = open.Rows()
		p.Bot.CloseDialog()
	}
	if wasOpen {
		p.dialog = &entity{} // none is open
	}
	switch row := int(answer.Item); {
	case s != nil && row >= 0 && row < len(rows):
		// The text of a list's row is no password, whatever the list is about.
		answer.Text, _, _ = strings.Cut(rows[row], "\t")
		f = encode(answer, p.dialect())
	case s != nil && p.Passwords[s.prompt] == nil:
		p.noteNoPassword(s)
	}
	return p.patch(f, answer, func() { answer.Dialog = int16(id) }), nil
}

func (p *Playback) noteNoPassword(s *hiddenText) {
	p.note(fmt.Sprintf("the text for %q may be a password, so %q is sent; supply it with the option passwords",
		p.recording.Prompts[s.prompt], secret.Hidden))
}

func (p *Playback) note(text string) {
	const maxNotes = 100
	if !p.noted[text] && len(p.noted) < maxNotes {
		p.noted[text] = true
		p.Note(text)
	}
}
