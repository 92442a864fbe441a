package chat_test

import (
	"strings"
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
)

func TestALineReachesThoseInRange(t *testing.T) {
	g := wt.New(t)
	ann, near, far := g.Spawn(0), g.Spawn(30), g.Spawn(31)
	g.Chat.LimitRadius(30)
	ann.Do(&protocol.Chat{Text: "{FF0000}100%"})
	wt.Equal(t, strings.TrimSpace(wt.Last[protocol.PlayerChat](near).Text), "100#")
	wt.Equal(t, wt.Take[protocol.PlayerChat](far), nil)
}

func TestAFloodOfLinesIsCut(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	for _, allowed := range []int{60, 10} {
		for range allowed {
			ann.Do(&protocol.Chat{Text: "a"})
		}
		ann.Expect(&protocol.Chat{Text: "a"}, player.TooOften)
		g.Wait(time.Second)
	}
}

func TestACommandIsOfferedUntilItIsTaken(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	g.Chat.Declined.Listen(func(_ *player.Player, text string) bool { g.Note("second"); return text == "/b" })
	g.Chat.Commanded.Listen(func(_ *player.Player, text string) bool { g.Note("first"); return text == "/a" })
	for text, want := range map[string]string{"/a": "", "/b": "", "/c": "ClientMessage"} {
		ann.Do(&protocol.Command{Text: text})
		ann.ExpectRPCs(want)
		if text == "/a" {
			g.ExpectEvents("first")
		} else {
			g.ExpectEvents("first", "second")
		}
	}
	ann.Expect(&protocol.Command{Text: "/"}, player.OutOfRange)
}

func TestALateViewerGetsTheRestOfABubble(t *testing.T) {
	g := wt.New(t)
	ann, bob := g.Spawn(0), g.Spawn(900)
	g.Chat.SetBubble(ann.Player, "hi", 0, 20, 5*time.Second)
	g.Wait(2 * time.Second)
	bob.StandAt(0)
	wt.Equal(t, wt.Last[protocol.ChatBubble](bob).TimeMs, 3000)
	bob.StandAt(900)
	g.Wait(3 * time.Second)
	bob.StandAt(0)
	wt.Equal(t, wt.Take[protocol.ChatBubble](bob), nil)
}
