package operator

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/dev/testfile"
)

func TestAdminProcess(t *testing.T) {
	t.Parallel()
	project := t.TempDir()
	knightd.Run(t, project, "init", ".").ExpectExit(0)
	file := filepath.Join(project, "config.toml")
	settings, err := os.ReadFile(file)
	harness.Must(t, err)
	before, after, on := strings.Cut(string(settings), `listen = "127.0.0.1:7780"`)
	if !on {
		t.Fatal("init left the admin server off")
	}
	start := func(listen, data string) *knightd.Child {
		harness.Must(t, os.WriteFile(file, []byte(before+`listen = "`+listen+`"`+after), 0o600))
		server := knightd.Serve(t, project, "-data", data)
		server.Port()
		return server
	}

	data := t.TempDir()
	server := start("localhost:0", data)
	access := func() (token, address string) {
		file := filepath.Join(data, server.Await(`the admin token is in a file file=.*(admin-\d+\.token)`))
		return strings.TrimSpace(testfile.ReadOrEmpty(file)), server.Await(`admin server url=http://(127\.0\.0\.1:\d+)/`)
	}
	token, address := access()
	ask := func(method, path, body string) adminAnswer {
		r, err := http.NewRequestWithContext(t.Context(), method, "http://"+address+path, strings.NewReader(body))
		harness.Must(t, err)
		r.Header.Set("Authorization", "Bearer "+token)
		return doRequest(r)
	}
	for _, line := range []string{"echo " + token, "password sesame", "rcon_password sesame7", "echo sesame sesame7"} {
		ask("POST", "/api/console", `{"line":"`+line+`"}`)
	}
	server.Await(`echo \*\*\* \*\*\*`)
	if strings.Contains(server.Printed(), "sesame") || strings.Contains(server.Printed(), token) {
		t.Errorf("the log has a secret:\n%s", server.Printed())
	}
	if got := ask("GET", "/api/state", ""); strings.Contains(got.body, "sesame") || got.status != 200 || !strings.Contains(got.body, "admin server url=") || strings.Contains(got.body, token) {
		t.Errorf("the log should name the server, and not the token: %d %s", got.status, got.body)
	}
	start(address, t.TempDir()).Await("running without the admin server")

	// A ban that has been answered outlasts a kill, with its term.
	for _, line := range []string{"banip 198.51.100.16/28 for 1h", "banname Bot_Two for 1h", "banname Bot_Three", "unban Bot_Three"} {
		harness.Contains(t, ask("POST", "/api/console", `{"line":"`+line+`"}`).body, `"ok":true`, "anned ")
	}
	server.Kill()
	server = start("localhost:0", data)
	token, address = access()
	bans := ask("POST", "/api/console", `{"line":"bans"}`).body
	harness.Contains(t, bans, "198.51.100.16/28", "Bot_Two")
	if strings.Contains(bans, "Bot_Three") || strings.Contains(bans, "for ever") {
		t.Errorf("the bans are %s", bans)
	}
	knightd.Bot(t, server.Port(), "-name bot_two").ExpectExit(1, "name")
}
