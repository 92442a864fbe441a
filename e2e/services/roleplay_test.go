package services

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/client"
	"knight/internal/dev/harness"
)

const (
	roleplayDir      = "../../gamemodes/roleplay"
	roleplayPassword = "open sesame"
)

// stallScript runs the example, but delays the result of storage or password call number stall.at.
const stallScript = `
import "./roleplay.ts";
globalThis.stall = { at: 0, call: "" };
system.stop(() => stall.onStop?.());
for (const call of ["DB.one", "DB.exec", "Store.update", "Store.delete", "Password.hash", "Password.verify"]) {
  const [owner, key] = call.split("."), real = globalThis[owner][key];
  globalThis[owner][key] = (...args) => --stall.at ? real(...args) : real(...args).then((result) =>
    new Promise((resolve) => Object.assign(stall, { call, release: () => resolve(result) })));
}`

// roleplayServer has room for one player, so each gets the id of the last.
func roleplayServer(t *testing.T) *harness.Harness {
	h := harness.New(t, stallScript, func(s *harness.Setup) {
		s.Config.Server.MaxPlayers, s.Modules = 1, map[string]string{}
		sources, _ := filepath.Glob(roleplayDir + "/*.ts")
		migrations, _ := filepath.Glob(roleplayDir + "/migrations/*")
		for _, path := range append(sources, migrations...) {
			text, err := os.ReadFile(path)
			harness.Must(t, err)
			name := strings.TrimPrefix(filepath.ToSlash(path), roleplayDir+"/")
			s.Modules[strings.Replace(name, "main.ts", "roleplay.ts", 1)] = string(text)
		}
	})
	h.LivelyBots = true
	return h
}

// answerDialog gives the password if it is asked for.
func answerDialog(h *harness.Harness, bot *harness.Bot) {
	if bot.View().Dialog != nil {
		h.Do(bot.AnswerDialog(true, 0, roleplayPassword))
	}
}

func leave(h *harness.Harness, bot *harness.Bot) {
	bot.Close()
	h.Settle()
}

// Slow work takes no virtual time, so the example's own tests cannot stop a login half way.
func TestRoleplayLoginIsInterruptedAtEachStep(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		dialog string
		calls  []string
	}{
		{"Register", []string{"DB.one", "Password.hash", "DB.exec", "Store.delete", "DB.one"}},
		{"Log in", []string{"DB.one", "Store.update", "Password.verify", "Store.delete", "DB.one"}},
	} {
		each := func(t *testing.T, interrupt func(*harness.Harness, *harness.Bot, string)) {
			h := roleplayServer(t)
			for i, call := range c.calls {
				name := fmt.Sprint("Ann", i)
				if c.dialog == "Log in" {
					bot := h.Join(name)
					answerDialog(h, bot)
					leave(h, bot)
				}
				h.Eval(fmt.Sprintf(`stall.call = ""; stall.at = %d`, i+1))
				bot := h.Join(name)
				answerDialog(h, bot)
				h.Expect("stall.call", `"`+call+`"`)
				interrupt(h, bot, call)
			}
		}

		for fate, code := range map[string]string{"ends": "", "goes on": "stall.onStop = stall.release"} {
			t.Run(c.dialog+" "+fate+" in a reload", func(t *testing.T) {
				each(t, func(h *harness.Harness, bot *harness.Bot, call string) {
					h.Eval(code)
					h.Reload()
					h.Expect("stall.call", `""`)
					answerDialog(h, bot)
					if self := bot.View().Self; !self.Spawned || self.Money != 10_000 || self.Pos.X != 1743 {
						t.Errorf("after a reload at %s: %+v, told %q", call, self, bot.Lines())
					}
					leave(h, bot)
				})
			})
		}

		t.Run(c.dialog+" and lose the id", func(t *testing.T) {
			each(t, func(h *harness.Harness, bot *harness.Bot, call string) {
				leave(h, bot)
				stranger := h.JoinAs(client.Options{Name: "Stranger"})
				asked := *stranger.View().Dialog
				h.Eval("stall.release()")
				if view := stranger.View(); view.Self.Spawned || view.Dialog == nil || *view.Dialog != asked || stranger.Err() != nil {
					t.Errorf("the login at %s reached the next player: %+v, told %q", call, view, stranger.Lines())
				}
				leave(h, stranger)
			})
		})
	}
}

func TestRoleplayAsksAgainAfterARestart(t *testing.T) {
	t.Parallel()
	h := roleplayServer(t)
	ann := h.Join("Ann")
	answerDialog(h, ann)
	h.Do(ann.Teleport(client.Vec3{X: 100, Y: 200, Z: 3}))
	h.Until("her sync", func() bool { return h.Eval("GetPlayerPos(0).x") == "100" })
	h.Console("gmx")
	h.Until("the login", func() bool { return ann.View().Dialog != nil })
	answerDialog(h, ann)
	if self := ann.View().Self; !self.Spawned || self.Money != 10_000 || self.Pos.X != 100 {
		t.Errorf("got %+v", self)
	}
}
