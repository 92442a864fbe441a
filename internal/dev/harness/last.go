package harness

import (
	"testing"

	"knight/internal/samp/protocol"
)

// Last returns the latest message of a type, of which there must be one.
func Last[M any, P interface {
	*M
	protocol.Message
}](t testing.TB, b *Bot) M {
	t.Helper()
	all := Received[M, P](b)
	if len(all) == 0 {
		t.Fatalf("player %d got no %T", b.ID(), *new(M))
	}
	return all[len(all)-1]
}
