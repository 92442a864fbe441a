package tools

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"knight/internal/dev/harness"
	"knight/internal/dev/knightd"
	"knight/internal/tool/swarm"
)

// TestLoadCommands checks the command line. The figures are tested in virtual time, in package swarm.
func TestLoadCommands(t *testing.T) {
	t.Parallel()
	server := knightd.Serve(t, t.TempDir(), "-data", t.TempDir())
	port := server.Port()
	table := knightd.Bot(t, port, "-name Table -bots 2 -scenario echo -warmup 0 -duration 1")
	tool := knightd.Bot(t, port, "-bots 3 -warmup 0 -duration 1 -json -pid "+strconv.Itoa(server.Cmd.Process.Pid))
	table.ExpectExit(0, "measuring", "2 succeeded", "echo round trip")
	tool.ExpectExit(0)
	var report swarm.Report
	harness.Must(t, json.NewDecoder(strings.NewReader(tool.Await(`(?s)\{.*`))).Decode(&report))
	if report.Scenario != "crowd" || report.Joins.Succeeded != 3 || report.Commands.Answered == 0 || report.Server.ResidentMiB == 0 {
		t.Errorf("got %s", tool.Printed())
	}
	for flags, want := range map[string]string{
		"-bots 1001":             "from 1 to 1000",
		"-scenario party":        "crowd, city, echo, churn",
		"-json":                  "-json needs -bots",
		"-bots 2 -customrpc 200": "-customrpc is for a single bot",
		"-bots 2 -echorate NaN":  "-echorate must be",
		"-bots 2 -pid 99999999":  "cannot measure process 99999999",
		"-bots 40 -password no":  "wrong password",
	} {
		knightd.Bot(t, port, flags).ExpectExit(1, want)
	}
}
