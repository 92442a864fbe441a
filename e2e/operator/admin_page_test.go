package operator

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/samp/geom"
)

// TestAdminPage is the one start of a browser. Its steps are in testdata/admin_page.mjs.
func TestAdminPage(t *testing.T) {
	t.Parallel()
	chromium, missing := exec.LookPath("chromium")
	if missing == nil {
		missing = exec.Command("node", "-e", `require.resolve("playwright-core", { paths: ["../../.ci"] })`).Run()
	}
	if missing != nil && os.Getenv("CI") == "true" {
		t.Fatalf("CI must have Chromium, Node.js and playwright-core: %v", missing)
	} else if missing != nil {
		t.Skip("this needs Chromium, Node.js and playwright-core, which .ci/run tools installs")
	}

	const markup = "<img src=x>"
	a := startAdmin(t, adminScript+`OnPlayerText((playerid, text) => { console.log(text); });`)
	a.AllowErrors()
	ann, bob := a.JoinAs(client.Options{Name: "Ann"}), a.JoinAs(client.Options{Name: "Bob"})
	a.JoinAs(client.Options{Name: "[LS]Cy_Ford"})
	_, err := bob.Hello(client.ModInfo{Name: "radar", Version: markup})
	harness.Must(t, err)
	harness.Must(t, ann.Spawn(0))
	a.Settle()
	ann.StandAt(geom.Vec3{X: 1000, Y: 2000, Z: 10})
	harness.Must(t, ann.Say(markup))
	a.Settle()
	a.Save(`const broken = "` + markup + `" +;`)

	var chatter func()
	chatter = func() {
		harness.Must(t, ann.SendRPC(200, []byte("big")))
		harness.Must(t, bob.SendRPC(199, []byte{1}))
		harness.Must(t, ann.SendRPC(210, []byte("\xff\xff\xff\xff\xff\xff\xff\xff\x0b\x00"+markup)))
		harness.Must(t, ann.SendRPC(220, nil))
		a.World.Background.After(100*time.Millisecond, chatter)
	}
	chatter()

	ctx, cancel := context.WithTimeout(t.Context(), 2*knightd.Timeout)
	defer cancel()
	var out []byte
	a.during(func() {
		out, err = exec.CommandContext(ctx, "node", "testdata/admin_page.mjs", chromium, a.url, adminToken, markup).CombinedOutput()
	})
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	a.Settle()
	if got := bob.Payloads(201); len(got) != 1 || got[0] != "2aff" {
		t.Errorf("from the send form, Bob got %q", got)
	}
	bans := a.Operator.Bans.List()
	if len(bans) != 1 || bans[0].Name != "[LS]Cy_Ford" || bans[0].Reason != "for 1s "+markup || !bans[0].Expires.IsZero() {
		t.Errorf("from the ban button came %+v", bans)
	}
}
