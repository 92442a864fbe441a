package logging

import (
	"errors"
	"fmt"
	"log/slog"
	"testing"
	"time"
)

func TestCredentialsInURLsAreHidden(t *testing.T) {
	for text, want := range map[string]string{
		"postgres://knight:s3@cr/et@db:5432/x failed":   "postgres://knight:***@db:5432/x failed",
		"postgres://knight:1234@db/x":                   "postgres://knight:***@db/x",
		"nats://t0ken@a:4222,nats://u:pw@b:4222":        "nats://***@a:4222,nats://u:***@b:4222",
		"postgres://db/x?user=u&password=abc&sslmode=y": "postgres://db/x?user=u&password=***&sslmode=y",
		"https://api.example/v1?api_key=abc":            "https://api.example/v1?api_key=***",
		"https://example.org:8080/@user and a@b":        "https://example.org:8080/@user and a@b",
	} {
		if got := NewSecrets(time.Now).Hide(text); got != want {
			t.Errorf("%s gives %s", text, got)
		}
	}
}

func TestSecretsAreHidden(t *testing.T) {
	now := time.Unix(0, 0)
	s := NewSecrets(func() time.Time { return now })
	for _, secret := range []string{"", "0", "sesame", "sesame 7", `a"b\c`} {
		s.Keep(secret)
	}
	s.KeepTyped("Bot_One")
	got := logged(func(log *slog.Logger) {
		log = s.Guard(log)
		log.With("a", "sesame").Info("0 sesame 7, sesames", "err", errors.New("(sesame)"), slog.Group("g", "k", `{"a\"b\\c"}`), Detail("sesame"))
		log.Info("Bot_One joined")
		log.InfoContext(FromScript(), "typed Bot_One", "name", "Bot_One", Detail("Bot_One"))
		now = now.Add(typedFor + time.Second)
		log.InfoContext(FromScript(), "Bot_One later")
	})
	want := `INF 0 ***, sesames a=*** err=(***) g.k="{\"***\"}"
    ***
INF Bot_One joined
INF typed *** name=Bot_One
    ***
INF Bot_One later
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}

func TestChangesOfAPasswordDoNotPushOutTheSettings(t *testing.T) {
	s := NewSecrets(time.Now)
	s.KeepAlways("the-token")
	for round := range 2 * maxKept {
		s.Keep(fmt.Sprint("round", round))
	}
	if got := s.Hide("the-token round0 round127"); got != "*** round0 ***" {
		t.Error(got)
	}
}
