package scripts

import (
	"fmt"
	"testing"
	"time"

	"knight/internal/dev/harness"
	"knight/internal/samp/protocol"
)

// flowScript declares the flow "quiz", which has two dialogs.
func flowScript(version, more string) string {
	return fmt.Sprintf(`globalThis.quiz = system.flow("quiz", async (id, topic) => {
		  Log("began", %[1]q, topic);
		  for (const step of [1, 2]) if (!(await ShowDialog(id, { body: [%[1]q, topic, step].join(" ") }))) return;
		  if (topic === "throws") throw new Error("on purpose");
		  Log("finished");
		});
		%s`, version, more)
}

// answerDialog answers the bot's last dialog, which must have that body.
func answerDialog(t *testing.T, b *harness.Bot, body string) {
	t.Helper()
	shown := harness.Received[protocol.ShowDialog](b)
	if len(shown) == 0 || shown[len(shown)-1].Body != body {
		t.Fatalf("the last dialog is not %q: %+v", body, shown)
	}
	b.Send(&protocol.DialogResponse{Dialog: shown[len(shown)-1].Dialog, Button: 1})
}

func TestFlowStartsAgainUntilItHasFinished(t *testing.T) {
	h := harness.New(t, flowScript("v1", `OnPlayerConnect((id) => quiz.start(id, "cars"))`))
	h.AllowErrors()
	ann := h.Join("Ann")
	answerDialog(t, ann, "v1 cars 1")
	h.Save(flowScript("v2", `quiz.start(0, "other")`+failsToLoad))
	answerDialog(t, ann, "v1 cars 1")
	h.Save(flowScript("v3", ""))
	answerDialog(t, ann, "v3 cars 1")
	answerDialog(t, ann, "v3 cars 2")
	h.Reload()
	h.ExpectLogged(1, "finished")
	h.ExpectLogged(1, "began v3")
}

func TestFlowThatHasEndedDoesNotStartAgain(t *testing.T) {
	h := harness.New(t, flowScript("v", ""))
	h.AllowErrors()
	ann, bob := h.Join("Ann"), h.Join("Bob")
	h.Join("Cat")
	h.Expect(`[quiz.start(0, "throws"), quiz.start(1, "leaves"), quiz.start(2, "hidden"), quiz.start(3)]`, "[true,true,true,false]")
	answerDialog(t, ann, "v throws 1")
	answerDialog(t, ann, "v throws 2")
	h.ExpectLogged(1, " ERR ", "on purpose", "quiz", "name=Ann")
	bob.Close()
	h.Eval("HidePlayerDialog(2)")
	h.Net.Run(time.Second)
	h.Reload()
	h.ExpectLogged(3, "began")
}

func TestFlowStartsAgainOnlyOnce(t *testing.T) {
	const resume = `OnPlayerResume((id) => quiz.start(id, "later"));`
	h := harness.New(t, flowScript("v1", ""))
	ann := h.Join("Ann")
	h.Eval(`quiz.start(0, "earlier"); quiz.start(0, "later")`)
	h.Save(flowScript("v2", ""))
	h.Save(flowScript("v3", resume))
	h.Save(resume + flowScript("v4", ""))
	for _, version := range []string{"v2", "v3", "v4"} {
		h.ExpectLogged(1, "began "+version)
	}
	answerDialog(t, ann, "v4 later 1")
}

func TestFlowWaitsForAVersionThatHasItsName(t *testing.T) {
	h := harness.New(t, flowScript("v1", `OnPlayerConnect((id) => quiz.start(id, "cars"))`))
	ann := h.Join("Ann")
	h.Save("")
	h.ExpectLogged(1, " WRN ", `this version has no flow "quiz"`)
	h.Save(flowScript("v3", ""))
	answerDialog(t, ann, "v3 cars 1")
}

func TestReloadDoesNotCountAFlowsDialogAsCancelled(t *testing.T) {
	h := harness.New(t, flowScript("v", `OnPlayerConnect((id) => (id ? ShowDialog(id, { body: "lost" }) : quiz.start(id)))`))
	h.Join("Ann")
	h.Join("Bob")
	h.Reload()
	h.ExpectLogged(1, "gamemode reloaded", "tasks=1", `cancelled="1 dialog (main.js:7)"`)
}

func TestFlowKeepsThePlayersEntitiesThroughAReload(t *testing.T) {
	h := harness.New(t, `
		const login = system.flow("login", async (id) => {
		  Log("banner", CreatePlayerTextDraw(id, 1, 1, "Welcome"));
		  await ShowDialog(id, { body: "Hello" });
		});
		OnPlayerConnect((id) => login.start(id));`)
	h.Join("Ann")
	h.Reload()
	h.ExpectLogged(2, "banner 0")
}
