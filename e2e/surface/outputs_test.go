package surface

import (
	"bytes"
	"encoding/json"
	"log/slog"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"knight/internal/admin/metrics"
	"knight/internal/capture/analyser"
	"knight/internal/dev/harness"
	"knight/internal/dev/surface"
	"knight/internal/logging"
	"knight/internal/samp/dump"
	"knight/internal/samp/mod/wire"
	"knight/internal/samp/protocol"
	"knight/internal/samp/raknet"
)

func metricFacts(t *testing.T) surface.Facts {
	if metrics.ReadProcess().Resident == 0 {
		t.Skip("this system does not tell resident memory, so a metric is missing")
	}
	reading := metrics.New(harness.New(t, "").Parts).Read()
	surface.Fill(reading)
	facts, err := surface.Metrics(string(reading.Text(time.Time{})))
	harness.Must(t, err)
	return facts
}

func routeFacts(t *testing.T) surface.Facts {
	facts, module := surface.Facts{}, loadModule(t)
	for _, pattern := range module.FirstArguments("internal/admin", "Handle", "HandleFunc") {
		if method, path, ok := strings.Cut(pattern, " "); ok && !strings.HasPrefix(path, "/page/") { // the page's own are not promised
			facts.Add(strings.TrimSuffix(path, "{$}"), "%s", method)
		}
	}
	for _, name := range module.FirstArguments("internal/admin", "PostFormValue", "filterBy", "chooseBy") {
		facts.Add("form or query", "%s", name)
	}
	for subject, goType := range map[string]string{
		"/api/console request": "internal/admin.commandLine",
		"/api/console answer":  "internal/admin.outcome",
		"/api/rpcs request":    "internal/admin.sending",
		"/api/rpcs answer":     "internal/admin.sent",
		"/api/rpcs event":      "internal/admin/inspector.Event",
		"/api/rpcs gap":        "internal/admin.gap",
	} {
		module.AddMembers(facts, subject, goType, "json")
	}
	return facts
}

func documentFacts(t *testing.T) surface.Facts {
	facts, module := surface.Facts{}, loadModule(t)
	module.AddMembers(facts, "knight-client -json", "internal/tool/swarm.Report", "json")
	module.AddMembers(facts, "knightd test -junit testsuite", "scripting/testrunner.junitSuite", "xml")
	module.AddMembers(facts, "bans.json", "internal/operator/ban.document", "json")
	module.AddMembers(facts, "recording header", "internal/samp/dump.Header", "json")
	harness.Must(t, facts.AddSample("recording line", dump.AppendDatagram(nil, 0, true, nil)))

	var line bytes.Buffer
	logging.JSON.New(&line, slog.LevelInfo).Info("text", logging.Detail("more"))
	harness.Must(t, facts.AddSample("log line", line.Bytes()))
	return facts
}

// inspectFacts has the names of messages and their fields too, which come from Go's types.
func inspectFacts(t *testing.T) surface.Facts {
	facts := surface.Facts{}
	var entry analyser.Entry
	surface.Label(&entry)
	entry.Time, entry.Client, entry.Fields = time.Unix(1, 0), netip.MustParseAddrPort("192.0.2.2:1"), analyser.Fields{}
	entry.Delivery.Reliability = raknet.ReliableOrdered
	harness.Must(t, facts.AddSample("line", entry.AppendJSON(nil)))
	for _, kind := range loadModule(t).Words("internal/capture/analyser", "analyser.Kind") {
		facts.Add("line .kind", "can be %s", kind)
	}
	for id := range 256 {
		asRPC, asPacket := protocol.Kind{RPC: true, ID: uint8(id)}, protocol.Kind{ID: uint8(id)}
		for _, message := range []any{
			protocol.FromClient(asRPC), protocol.FromServer(asRPC), protocol.FromClient(asPacket), protocol.FromServer(asPacket),
			wire.FrameFor([]byte{byte(id), 0}),
		} {
			if message == nil {
				continue
			}
			surface.Label(message)
			entry := analyser.EntryOf(message)
			var line struct{ Fields json.RawMessage }
			harness.Must(t, json.Unmarshal(entry.AppendJSON(nil), &line))
			facts.Add("line .name", "can be %s", entry.Name)
			harness.Must(t, facts.AddSample(entry.Name, line.Fields))
		}
	}
	return facts
}

func modChannelFacts(t *testing.T) surface.Facts {
	const dir = "internal/samp/mod/wire"
	facts, module := surface.Facts{}, loadModule(t)
	for name, value := range module.Constants(dir, "wire.Op") {
		facts.Add(name, "is %s", value)
	}
	// Terms has a frame's methods only because it embeds one.
	frames := slices.DeleteFunc(module.Implementers(dir, "Frame"), func(name string) bool { return name == "Terms" })
	for op := range 256 {
		frame := wire.FrameFor([]byte{byte(op), 0})
		if frame == nil {
			continue
		}
		name := reflect.TypeOf(frame).Elem().Name()
		frames = slices.DeleteFunc(frames, func(other string) bool { return other == name })
		surface.Label(frame)
		payload := wire.Append(nil, 7, frame)
		facts.Add("frame "+name, "begins with %x", payload)
		// A field that is added must be one that older mods can leave out.
		shortest := 0
		for shortest < len(payload) && wire.Decode(payload[:shortest], wire.FrameFor(payload)) != nil {
			shortest++
		}
		facts.Add("frame "+name, "can be read from its first %d bytes", shortest)
		facts.Add("frame "+name, "sealed on a secure channel is %t", frame.Op().Sealable())
	}
	if len(frames) > 0 {
		t.Errorf("wire.FrameFor lacks %v", frames)
	}
	// Other tests compare the product with the manual's vectors. Recording them stops both from changing together.
	pages := readAll(t, "docs/reference/details/wire*.md")
	for _, m := range regexp.MustCompile("(?m)^\\| `([\\w-]+)` \\| (.*) \\| `(.*)` \\|$").FindAllStringSubmatch(pages, -1) {
		if given := m[2]; m[1][0] < 'a' { // a typed message, whose middle column is data, not prose
			facts.Add("vector "+m[1], "%s means %s", strings.Trim(given, "`"), m[3])
		} else {
			facts.Add("vector "+m[1], "%s", strings.ReplaceAll(m[3], " ", ""))
		}
	}
	return facts
}
