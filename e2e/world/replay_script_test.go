package world

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"testing"

	"knight/internal/dev/harness"
)

// replayMeta is the first line of a recording.
type replayMeta struct {
	Clients []struct{ Address, Nick, Password string }
	Server  struct {
		Program  string
		Settings struct {
			Name, Password string
			MaxPlayers     int    `json:"max_players"`
			RconPassword   string `json:"rcon.password"`
		}
	}
	Timeline []replayEntry
}

type replayEntry struct {
	Ms                   int `json:"t_ms"`
	Client               int
	Does, Call, Callback string
	Args                 replayFields
	Saw                  replayFields `json:"server_saw"`
	Returned             int
}

// replayFields is a JSON object that keeps its order.
type replayFields []replayField

type replayField struct {
	name  string
	value any
}

func (fs *replayFields) UnmarshalJSON(text []byte) error {
	d := json.NewDecoder(bytes.NewReader(text))
	_, err := d.Token()
	for err == nil && d.More() {
		var f replayField
		var name json.Token
		name, err = d.Token()
		if err == nil {
			f.name, err = fmt.Sprint(name), d.Decode(&f.value)
		}
		*fs = append(*fs, f)
	}
	return err
}

// source writes the values as a script's arguments.
func (fs replayFields) source() string {
	var all []string
	for _, f := range fs {
		text, _ := json.Marshal(f.value)
		if colour, ok := f.value.(string); ok && strings.HasPrefix(colour, "0x") {
			text = []byte(colour)
		}
		all = append(all, string(text))
	}
	return strings.Join(all, ", ")
}

// asInPawn writes a value as Pawn would hold it: a boolean is a number, and a float has 32 bits.
func asInPawn(value any) string {
	switch v := value.(type) {
	case bool:
		return map[bool]string{false: "0", true: "1"}[v]
	case float64:
		return strconv.FormatFloat(v, 'f', -1, 32)
	case []any:
		var all []string
		for _, item := range v {
			all = append(all, asInPawn(item))
		}
		return strings.Join(all, " ")
	}
	return fmt.Sprint(value)
}

// replayRuntime logs events, and runs what was recorded for the nth one with those arguments.
const replayRuntime = `
const log = globalThis.replayLog = [], steps = {}, counts = {};
const read = {
  nick: GetPlayerName, health: GetPlayerHealth, armour: GetPlayerArmour, weapon: GetPlayerWeapon, vehicleid: GetPlayerVehicleID,
  address: (p) => NetStats_GetIpPort(p), serial_given_to_gamemode: (p) => gpci(p), position: (p) => Object.values(GetPlayerPos(p)),
};
const step = (name, first, n, fn) => { steps[[name, first, n]] = fn };
for (const name of listened) {
  globalThis[name]((...args) => {
    log.push([name, ...args]);
    const key = [name, args[0]];
    return steps[[key, counts[key] = (counts[key] ?? 0) + 1]]?.();
  });
}
`

// replayScript returns a gamemode that does what the recorded one did, and the log that it should keep.
func replayScript(t *testing.T, timeline []replayEntry, listened []string) (script string, log []string) {
	names, err := json.Marshal(listened)
	harness.Must(t, err)
	var out strings.Builder
	fmt.Fprintf(&out, "const listened = %s;%s{\n", names, replayRuntime)
	counts, opening, closing := map[string]int{}, "", "}\n"
	emit := func(format string, args ...any) {
		if opening != "" {
			out.WriteString(closing + opening)
			// A command that made the gamemode do anything was handled.
			opening, closing = "", "return true });\n"
		}
		fmt.Fprintf(&out, format, args...)
	}
	for _, e := range timeline {
		switch {
		case e.Callback != "":
			line := []any{e.Callback}
			for _, f := range e.Args {
				line = append(line, f.value)
			}
			log = append(log, asInPawn(line))
			key := fmt.Sprintf("%q, %s", e.Callback, e.Args[:1].source())
			counts[key]++
			// A call is listed as it returns, so after the streaming that it caused.
			if !strings.Contains(e.Callback, "Stream") {
				opening = fmt.Sprintf("step(%s, %d, () => {\n", key, counts[key])
			}
		case e.Call != "":
			emit("log.push([%q, '=', %s(%s)]);\n", e.Call, e.Call, e.Args.source())
			log = append(log, fmt.Sprintf("%s = %d", e.Call, e.Returned))
		case e.Saw != nil:
			for _, f := range e.Saw[1:] {
				emit("log.push(['saw', %q, read.%s(%s)]);\n", f.name, f.name, e.Saw[:1].source())
				log = append(log, asInPawn([]any{"saw", f.name, f.value}))
			}
		}
	}
	return out.String() + closing, log
}
