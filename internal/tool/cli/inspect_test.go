package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestInspect(t *testing.T) {
	capture, err := os.ReadFile("../../samp/dump/testdata/ethernet.pcap")
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.pcap": string(capture), "cut.pcap": string(capture[:len(capture)-3]),
		"main.js":   `DefineRPC(200, "Echo", { first: "u16", rest: "bytes" }); console.log("loading");`,
		"broken.js": `(`, "with.toml": "[server]\ngamemode = 'main.js'", "broken.toml": "[server]\ngamemode = 'broken.js'",
	} {
		if err := os.WriteFile(filepath.Clean(name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	stdin := os.Stdin
	defer func() { os.Stdin.Close(); os.Stdin = stdin }()
	os.Stdin, err = os.Open("a.pcap")
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range [][2]string{
		{"-", " Disconnect\n<nil>"},
		{"cut.pcap", " Disconnect\n<nil>"},
		{"a.pcap -gamemode main.js", "c2s typed:200  Echo first=256 rest=0203"},
		{"-config with.toml -json a.pcap", `"parts":2,"fields":{"first":256,"rest":"0203`},
		{"-json a.pcap", `{"packet":1,"t_ms":0,"time":"2026-12-25T16:53:20.263707Z","client":"127.0.0.1:39759","server":"127.0.0.1:17801",` +
			`"dir":"c2s","kind":"transport","name":"OpenRequest","id":24,"bits":16,"fields":{"cookie":0}}` + "\n"},
		{"-acks a.pcap", "Ack ranges=[[0 0]]"},
		{"-config broken.toml a.pcap", "cannot load the gamemode"},
		{"-config broken.toml -gamemode= a.pcap", "CustomRPC bits=5600"},
		{"-port 1 a.pcap", "found no SA-MP traffic"},
		{"-port 70000 a.pcap", "a port is a number"},
		{"main.js", "main.js: the file is no pcap"},
	} {
		var out strings.Builder
		err := (Program{}).run(strings.Fields("inspect "+c[0]), &out)
		if got := fmt.Sprint(out.String(), err); !strings.Contains(got, c[1]) || strings.Contains(got, "loading") {
			t.Errorf("knightd inspect %s lacks %q:\n%s", c[0], c[1], got)
		}
	}
}
