package logging

import (
	"cmp"
	"context"
	"log/slog"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"
)

const (
	mask = "***"
	// A shorter text would be hidden in so many places as to give it away.
	shortestSecret = 4
	maxKept        = 64
	maxTyped       = 1024
	// typedFor outlasts a handler that awaits a hash or a query.
	typedFor = 10 * time.Second
)

// Secrets are the passwords that a log must not show. Knight's own code passes
// none to it; this is for what gamemodes, libraries and slips of the finger do.
type Secrets struct {
	now func() time.Time

	mu                 sync.Mutex
	fixed, kept, typed []secret
}

type secret struct {
	text  string
	until time.Time
}

// NewSecrets returns an empty set.
func NewSecrets(now func() time.Time) *Secrets { return &Secrets{now: now} }

// KeepAlways hides a password that the server started with.
func (s *Secrets) KeepAlways(text string) { s.add(&s.fixed, maxKept, text, time.Time{}) }

// Keep hides a password that was set later, until many newer ones have been.
func (s *Secrets) Keep(text string) { s.add(&s.kept, maxKept, text, time.Time{}) }

// KeepTyped hides what a player gave as a password. He chooses it, so it is
// hidden only briefly, and only in what the gamemode logs: he cannot blank out
// the server's own record of him.
func (s *Secrets) KeepTyped(text string) { s.add(&s.typed, maxTyped, text, s.now().Add(typedFor)) }

func (s *Secrets) add(list *[]secret, most int, text string, until time.Time) {
	if utf8.RuneCountInString(text) < shortestSecret {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	// Inside an object, a text is shown quoted.
	quoted := strconv.Quote(text)
	for _, form := range []string{text, quoted[1 : len(quoted)-1]} {
		*list = slices.DeleteFunc(*list, func(old secret) bool { return old.text == form })
		*list = append((*list)[max(0, len(*list)+1-most):], secret{form, until})
	}
}

// Hide is for a gamemode's text that is kept beside the log.
func (s *Secrets) Hide(text string) string { return s.hide(text, true) }

func (s *Secrets) hide(text string, typedToo bool) string {
	text = hideCredentials(text)
	s.mu.Lock()
	defer s.mu.Unlock()
	lists := [3][]secret{s.fixed, s.kept}
	if typedToo && len(s.typed) > 0 {
		now := s.now()
		s.typed = slices.DeleteFunc(s.typed, func(t secret) bool { return now.After(t.until) })
		lists[2] = s.typed
	}
	var present []string
	for _, list := range lists {
		for _, secret := range list {
			if strings.Contains(text, secret.text) {
				present = append(present, secret.text)
			}
		}
	}
	// The longest first, or one that is part of another would leave the rest of it.
	slices.SortStableFunc(present, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	for _, word := range present {
		text = hideWord(text, word)
	}
	return text
}

// hideWord spares a word that only contains the secret, where a gap could be read.
func hideWord(text, word string) string {
	joined := func(left, right string) bool {
		l, _ := utf8.DecodeLastRuneInString(left)
		r, _ := utf8.DecodeRuneInString(right)
		return (unicode.IsLetter(l) || unicode.IsDigit(l)) && (unicode.IsLetter(r) || unicode.IsDigit(r))
	}
	var b strings.Builder
	for done, from := 0, 0; ; {
		i := strings.Index(text[from:], word)
		if i < 0 {
			return b.String() + text[done:]
		}
		start, end := from+i, from+i+len(word)
		if joined(text[:start], word) || joined(word, text[end:]) {
			from = start + 1
		} else {
			b.WriteString(text[done:start] + mask)
			done, from = end, end
		}
	}
}

// credentials match the secret parts of a URL between their two groups.
var credentials = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		// A password may hold an unescaped @ or /, but digits and then a / are a port.
		regexp.MustCompile(`(://[^\s/:@]*:)\d*(?:[^\s\d/,][^\s,]*)?(@)`),
		regexp.MustCompile(`(://)[^\s/:@]+(@)`),
		regexp.MustCompile(`(?i)([?&][\w-]*(?:password|passwd|token|secret|key)=)[^\s&"']+()`),
	}
})

func hideCredentials(text string) string {
	if strings.Contains(text, "://") {
		for _, pattern := range credentials() {
			text = pattern.ReplaceAllString(text, "${1}"+mask+"${2}")
		}
	}
	return text
}

type fromScript struct{}

// FromScript is the context for an entry whose text is the gamemode's.
func FromScript() context.Context { return context.WithValue(context.Background(), fromScript{}, true) }

// Guard returns a logger that hides the secrets, and credentials in URLs, from log.
func (s *Secrets) Guard(log *slog.Logger) *slog.Logger { return slog.New(guard{log.Handler(), s}) }

type guard struct {
	slog.Handler
	secrets *Secrets
}

func (g guard) Handle(ctx context.Context, r slog.Record) error {
	typedToo := ctx.Value(fromScript{}) != nil
	hidden := slog.NewRecord(r.Time, r.Level, g.secrets.hide(r.Message, typedToo), r.PC)
	for a := range r.Attrs {
		hidden.AddAttrs(g.attr(a, typedToo && a.Key == detailKey))
	}
	return g.Handler.Handle(ctx, hidden)
}

func (g guard) attr(a slog.Attr, typedToo bool) slog.Attr {
	switch a.Value = a.Value.Resolve(); a.Value.Kind() {
	case slog.KindGroup:
		a.Value = slog.GroupValue(g.attrs(a.Value.Group())...)
	case slog.KindString, slog.KindAny:
		text := a.Value.String()
		if hidden := g.secrets.hide(text, typedToo); hidden != text {
			a.Value = slog.StringValue(hidden)
		}
	default:
	}
	return a
}

func (g guard) attrs(attrs []slog.Attr) []slog.Attr {
	hidden := make([]slog.Attr, len(attrs))
	for i, a := range attrs {
		hidden[i] = g.attr(a, false)
	}
	return hidden
}

func (g guard) WithAttrs(attrs []slog.Attr) slog.Handler {
	return guard{g.Handler.WithAttrs(g.attrs(attrs)), g.secrets}
}

func (g guard) WithGroup(name string) slog.Handler {
	return guard{g.Handler.WithGroup(name), g.secrets}
}
