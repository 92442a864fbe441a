package testrunner

import (
	"fmt"
	"maps"
	"math/big"
	"net/netip"
	"strings"
	"time"

	"knight/internal/config"
)

// usesServerData reports whether a test may call a function on the server's own services.
func usesServerData(name string) bool {
	namespace, _, _ := strings.Cut(name, ".")
	return (namespace == "Store" || namespace == "DB" || namespace == "Password") && name != "Store.playerRecord"
}

// shareData gives the test's script the server's database and password hasher.
func (t *trial) shareData() {
	own, server := t.script.Services, t.server.Services
	own.Storage, own.Passwords = server.Storage, server.Passwords
	t.server.Machine.Attach(&serverMachine{t: t})
}

// serverMachine is the server, which also wakes the test's machine when needed. The server's
// services answer on the server's loop, and the test's code that they resume may set timers.
type serverMachine struct {
	t         *trial
	nextTimer time.Time
}

func (m *serverMachine) Receive(at time.Time, from netip.AddrPort, datagram []byte) {
	m.t.server.Receive(at, from, datagram)
}

func (m *serverMachine) Step(now time.Time) time.Time {
	next := m.t.server.Step(now)
	if timer := m.t.script.World.Background.Next(); !timer.Equal(m.nextTimer) {
		m.nextTimer = timer
		m.t.machine.Post(func() {})
	}
	return next
}

// maxSettingsDepth ends an object that contains itself.
const maxSettingsDepth = 32

// overlay returns a copy of the [gamemode] table with a test's settings over it.
// Tables are merged, and null removes a key.
func overlay(table, changes config.Table, path string) (config.Table, error) {
	merged := config.Table{}
	maps.Copy(merged, table)
	for key, change := range changes {
		if change == nil {
			delete(merged, key)
			continue
		}
		value, err := settingValue(merged[key], change, path+"."+key)
		if err != nil {
			return nil, err
		}
		merged[key] = value
	}
	return merged, nil
}

func settingValue(old, change any, path string) (any, error) {
	if strings.Count(path, ".") > maxSettingsDepth {
		return nil, fmt.Errorf("the settings are nested more than %d deep", maxSettingsDepth)
	}
	switch change := change.(type) {
	case string, bool, int64, float64, time.Time:
		return change, nil
	case *big.Int:
		if change.IsInt64() {
			return change.Int64(), nil
		}
	case config.Table:
		table, _ := old.(config.Table)
		return overlay(table, change, path)
	case []any:
		list := make([]any, len(change))
		for i, item := range change {
			value, err := settingValue(nil, item, fmt.Sprint(path, ".", i))
			if err != nil {
				return nil, err
			}
			list[i] = value
		}
		return list, nil
	}
	return nil, fmt.Errorf("%s must be text, a number, a boolean, a date, a list or an object", path)
}
