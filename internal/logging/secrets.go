package logging

import (
	"context"
	"log/slog"
	"math"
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
	// A shorter text would be hidden in so many places that a reader could guess it.
	shortestSecret = 4
	// A secret of this length is hidden inside a longer word too, and when it is cut short.
	longSecret = 16
	maxKept    = 64
	maxTyped   = 1024
	// typedFor is longer than a handler takes to await a hash or a query.
	typedFor = 10 * time.Second
)

// credentials matches a URL's password, token or secret parameter. A password
// may hold an unescaped @ or /, but digits and then a / are a port.
var credentials = regexp.MustCompile(`(://[^\s/:@]*:)\d*(?:[^\s\d/,][^\s,]*)?(@)|(://)[^\s/:@]+(@)|(?i)([?&][\w-]*(?:password|passwd|token|secret|key)=)[^\s&"']+`)

// Secrets are the passwords that a log must not show, if a gamemode or a library passes one.
type Secrets struct {
	now                func() time.Time
	mu                 sync.Mutex
	fixed, kept, typed []secret
}

type secret struct {
	text  string
	added time.Time
}

// NewSecrets returns an empty set.
func NewSecrets(now func() time.Time) *Secrets { return &Secrets{now: now} }

// KeepAlways hides a password that the server started with.
func (s *Secrets) KeepAlways(text string) { s.add(&s.fixed, math.MaxInt, text) }

// Keep hides a password that was set later, until many newer ones have been.
func (s *Secrets) Keep(text string) { s.add(&s.kept, maxKept, text) }

// KeepTyped hides what a player typed as a password. It does so briefly and only in the
// gamemode's text, so that players cannot hide the server's own entries about them.
func (s *Secrets) KeepTyped(text string) { s.add(&s.typed, maxTyped, text) }

func (s *Secrets) add(list *[]secret, most int, text string) {
	if utf8.RuneCountInString(text) >= shortestSecret {
		s.mu.Lock()
		defer s.mu.Unlock()
		quoted := strconv.Quote(text) // as it is shown inside an object
		for _, form := range []string{text, quoted[1 : len(quoted)-1]} {
			*list = slices.DeleteFunc(*list, func(old secret) bool { return old.text == form })
			*list = append((*list)[max(0, len(*list)+1-most):], secret{form, s.now()})
		}
	}
}

// Hide hides the secrets in a gamemode's text that is stored outside the log.
func (s *Secrets) Hide(text string) string { return s.hide(text, true) }

func (s *Secrets) hide(text string, typedToo bool) string {
	if strings.Contains(text, "://") {
		text = credentials.ReplaceAllString(text, "$1$3$5***$2$4")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	found := slices.Concat(s.fixed, s.kept)
	if typedToo {
		s.typed = slices.DeleteFunc(s.typed, func(t secret) bool { return s.now().Sub(t.added) > typedFor })
		found = append(found, s.typed...)
	}
	if strings.Contains(text, "...") {
		found = append(found, cutSecrets(text, s.fixed)...)
	}
	found = slices.DeleteFunc(found, func(t secret) bool { return !strings.Contains(text, t.text) })
	// Longest first: hiding a secret that is part of another would leave the rest of that one visible.
	slices.SortStableFunc(found, func(a, b secret) int { return len(b.text) - len(a.text) })
	for _, secret := range found {
		// A longer word that contains the secret stays, because a reader could guess the missing part.
		parts := strings.Split(text, secret.text)
		for i, before := range parts[:len(parts)-1] {
			if len(secret.text) < longSecret && (joined(before, secret.text) || joined(secret.text, parts[i+1])) {
				parts[i] += secret.text
			} else {
				parts[i] += "***"
			}
		}
		text = strings.Join(parts, "")
	}
	return text
}

// cutSecrets finds the beginnings of long secrets in text, where a message has cut them short.
func cutSecrets(text string, secrets []secret) (found []secret) {
	for _, whole := range secrets {
		for n := longSecret; n < len(whole.text) && strings.Contains(text, whole.text[:n]); n++ {
			if start := whole.text[:n]; strings.Contains(text, start+"...") {
				found = append(found, secret{text: start})
			}
		}
	}
	return found
}

// joined reports whether two texts meet within a word.
func joined(left, right string) bool {
	l, _ := utf8.DecodeLastRuneInString(left)
	r, _ := utf8.DecodeRuneInString(right)
	return unicode.In(l, unicode.Letter, unicode.Digit) && unicode.In(r, unicode.Letter, unicode.Digit)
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
	hidden.AddAttrs(g.hideAttrs(slices.Collect(r.Attrs), typedToo)...)
	return g.Handler.Handle(ctx, hidden)
}

func (g guard) hideAttrs(attrs []slog.Attr, typedToo bool) []slog.Attr {
	attrs = slices.Clone(attrs)
	for i, a := range attrs {
		if value := a.Value.Resolve(); value.Kind() == slog.KindGroup {
			attrs[i].Value = slog.GroupValue(g.hideAttrs(value.Group(), false)...)
		} else if value.Kind() == slog.KindString || value.Kind() == slog.KindAny {
			text := value.String()
			if hidden := g.secrets.hide(text, typedToo && a.Key == detailKey); hidden != text {
				attrs[i].Value = slog.StringValue(hidden)
			}
		}
	}
	return attrs
}

func (g guard) WithAttrs(attrs []slog.Attr) slog.Handler {
	return guard{g.Handler.WithAttrs(g.hideAttrs(attrs, false)), g.secrets}
}

func (g guard) WithGroup(name string) slog.Handler {
	return guard{g.Handler.WithGroup(name), g.secrets}
}
