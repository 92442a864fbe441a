package command_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	wt "knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
	"knight/internal/world/command"
	"knight/internal/world/player"
)

func TestArgumentsAreReadOrExplained(t *testing.T) {
	g := wt.New(t)
	g.Pair()
	pay := command.Signature{
		wt.Must(command.Typed("to", "player")), wt.Must(command.Typed("sum", "int(1..9)")),
		wt.Must(command.OneOf("by?", []string{"Cash", "card"})), wt.Must(command.Typed("note", "text?")),
	}
	for line, want := range map[string]string{
		"1 5":                  "[{to 1} {sum 5}]",
		"yer0 9 CASH for  you": "[{to 0} {sum 9} {by Cash} {note for  you}]",
		"1":                    "",
		"7 5":                  "No player has that id.",
		"Zed 5":                "No player has that name.",
		"play 5":               "Several players match: Player0 (0), Player1 (1).",
		"1 10":                 "sum must be a whole number from 1 to 9.",
		"1 1.5":                "sum must be a whole number from 1 to 9.",
		"1 5 gold":             "by must be one of: Cash, card.",
	} {
		args, got, ok := pay.Parse(line, g.Players)
		if ok {
			got = fmt.Sprint(args)
		}
		wt.Equal(t, got, want)
	}
}

func TestFaultyCommandsAreRefused(t *testing.T) {
	g := wt.New(t)
	word, rest, optional := wt.Must(command.Typed("a", "word")), wt.Must(command.Typed("b", "text")), wt.Must(command.Typed("c", "int?"))
	wt.Equal(t, g.Commands.Add(&command.Command{Name: "/Pay"}), nil)
	for want, c := range map[string]*command.Command{
		"taken twice":      {Name: "x", Aliases: []string{"PAY"}},
		"not one word":     {Name: "two words"},
		"rest of the line": {Name: "x", Params: []command.Param{rest, word}},
		"is optional":      {Name: "x", Params: []command.Param{optional, word}},
		"two arguments":    {Name: "x", Params: []command.Param{word, word}},
	} {
		if err := g.Commands.Add(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestOnlyARunStartsTheCooldown(t *testing.T) {
	g := wt.New(t)
	ann := g.Spawn(0)
	heal := &command.Command{Name: "heal", Cooldown: 3 * time.Second, Run: func(p *player.Player, _ []command.Arg) { g.Chat.Tell(p, 0, "Healed.") }}
	wt.Equal(t, g.Commands.Add(heal), nil)
	for _, c := range [][2]string{{"/heal me", "Usage: /heal"}, {"/HEAL", "Healed."}, {"/heal", "Wait 2s before you use /heal again."}, {"/heal", "Healed."}} {
		ann.Do(&protocol.Command{Text: c[0]})
		wt.Equal(t, wt.Last[protocol.ClientMessage](ann).Text, c[1])
		g.Wait(1500 * time.Millisecond)
	}
}
