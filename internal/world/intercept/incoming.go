package intercept

import (
	"fmt"
	"reflect"
	"unicode/utf8"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

// checked runs the interceptors on a client's message that has passed its checks.
func (all *Interceptors) checked(p *player.Player, m protocol.Message) player.Rejection {
	c := *all.chains[protocol.Client].At(m.Kind())
	if c == nil {
		return player.Accepted
	}
	s := all.subjectOf(c, p, m)
	o := all.run(c, &s, all.incomingTrace(m))
	switch {
	case !o.ran:
		if o.stale {
			c.remember(&s)
		}
		return player.Accepted
	case o.refuser != nil || p.Leaving():
		return player.Intercepted
	}
	if o.changer != nil {
		if field := all.tooLarge(m, p.Dialect); field != "" {
			o.changer.Warn(fmt.Sprintf("the changed %s is dropped: its %s is more than a client can send", c.spec.Name, field))
			return player.Malformed
		}
	}
	all.changer = o.changer
	return player.CheckAgain
}

func (all *Interceptors) checkedAgain(p *player.Player, m protocol.Message, why player.Rejection) {
	changer, c := all.changer, *all.chains[protocol.Client].At(m.Kind())
	all.changer = nil
	switch {
	case why != player.Accepted && changer != nil:
		changer.Warn(fmt.Sprintf("the changed %s is dropped: it fails the server's checks (%s)", m.Spec().Name, why))
	case why == player.Accepted && c != nil && len(c.remembering) > 0:
		s := all.subjectOf(c, p, m)
		c.remember(&s)
	}
}

// tooLarge names a field that would not fit the message on the wire, or returns "".
func (all *Interceptors) tooLarge(m protocol.Message, d protocol.Dialect) string {
	back := m.Spec().New()
	frame, _ := all.codec.Parse(all.codec.Encode(m, d)) // it has just been encoded
	if all.codec.Decode(back, frame, d) != nil {
		return "content"
	}
	for _, f := range m.Spec().Fields() {
		given, sent := fields.Of(m).FieldByIndex(f.Index), fields.Of(back).FieldByIndex(f.Index)
		fits := fields.Equal(given, sent)
		if f.Type.Kind() == reflect.String { // letters that the player's code page lacks do no harm
			fits = utf8.RuneCountInString(sent.String()) >= utf8.RuneCountInString(given.String())
		}
		if !fits {
			return f.Name
		}
	}
	return ""
}
