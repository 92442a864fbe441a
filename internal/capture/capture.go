// Package capture gives tests recorded traffic between open.mp and RakSAMP.
// Only tests may import it: the recordings are embedded.
package capture

import (
	"bytes"
	"embed"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"time"
)

//go:embed testdata/*.jsonl
var files embed.FS

// Recording is one conversation between a server and its clients.
type Recording struct {
	Name      string
	Port      uint16          // the server's, which keys the obfuscation
	Meta      json.RawMessage // the first line of the file, timeline included
	Datagrams []Datagram
}

// Datagram is one UDP payload as it was on the wire.
type Datagram struct {
	At       time.Duration
	Client   int // an index into the recording's clients, not a player id
	ToServer bool
	Data     []byte
}

// All returns a fresh copy of every recording, sorted by name.
func All() []Recording {
	entries, err := files.ReadDir("testdata")
	if err != nil {
		panic(err)
	}
	all := make([]Recording, len(entries))
	for i, entry := range entries {
		all[i] = Named(strings.TrimSuffix(entry.Name(), ".jsonl"))
	}
	return all
}

// Named returns a fresh copy of one recording, such as "b-kick". It panics if
// there is none of that name.
func Named(name string) Recording {
	rec, err := load(name)
	if err != nil {
		panic(fmt.Errorf("recording %q: %w", name, err))
	}
	return rec
}

func load(name string) (Recording, error) {
	text, err := files.ReadFile("testdata/" + name + ".jsonl")
	if err != nil {
		return Recording{}, err
	}
	first, rest, _ := bytes.Cut(text, []byte("\n"))
	var meta struct {
		Port uint16 `json:"server_port"`
	}
	if err := json.Unmarshal(first, &meta); err != nil {
		return Recording{}, err
	}
	rec := Recording{Name: name, Port: meta.Port, Meta: first}
	for line := range bytes.Lines(rest) {
		var row struct {
			Ms       float64 `json:"t_ms"`
			Client   int
			Dir, Hex string
		}
		if err := json.Unmarshal(line, &row); err != nil {
			return Recording{}, err
		}
		data, err := hex.DecodeString(row.Hex)
		if err != nil {
			return Recording{}, err
		}
		at := time.Duration(math.Round(row.Ms * float64(time.Millisecond)))
		rec.Datagrams = append(rec.Datagrams, Datagram{At: at, Client: row.Client, ToServer: row.Dir == "c2s", Data: data})
	}
	return rec, nil
}
