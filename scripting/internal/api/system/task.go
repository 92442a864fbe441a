package system

import (
	"fmt"
	"time"

	"github.com/dop251/goja"

	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/schedule"
	"knight/scripting/internal/vm"
)

// SystemTask declares a task: a timer with a name and plain data. Its runs keep their
// deadlines through reloads, and call the function of the newest version. Declare it at
// the top level. A restart cancels all runs.
//
//	const thaw = system.task("thaw", (playerid) => TogglePlayerControllable(playerid, true));
//	OnPlayerSpawn((playerid) => thaw.after(5000, playerid, { player: playerid }));
//
//knight:func system name=system.task
//knight:ts generic <T = any>
//knight:ts handler (data: T, id: number) => unknown
//knight:ts return ScriptTask<T>
func SystemTask(s *vm.Script, name string, handler vm.Func) (*Task, error) {
	t := &Task{name: schedule.Name(fmt.Sprintf("task %q", name))}
	return t, declare(s, t.name, func(r *schedule.Run) {
		call := s.Native(func() goja.Value { return handler.Invoke(dataOf(s, r), bind.ValueInt(s, r.ID)) })
		call.Source = handler.Source
		s.Call(vm.Origin{Event: string(t.name), Player: vm.WhoIs(r.Player)}, call)
	})
}

func declare(s *vm.Script, name schedule.Name, handler func(*schedule.Run)) error {
	free := s.Slot.Tasks.Declare(name, handler)
	if !free {
		return fmt.Errorf("the %s is declared twice; declare it once, at the top level, or give each its own name", name)
	}
	s.Running.OnDrop(func() { s.Slot.Tasks.Undeclare(name) })
	return nil
}

// encodeData copies the data of a run out of the runtime.
func encodeData(s *vm.Script, data bind.Optional[vm.Arg]) (string, error) {
	value := goja.Undefined()
	if data.Given {
		value = data.Value.Value
	}
	copied, err := s.Realm.NewCopier(clone.PlainData).Copy(value, "data")
	if err != nil {
		return "", fmt.Errorf("%w; only plain data, Map, Set, Date, BigInt and bytes can be kept", err)
	}
	encoded, err := clone.Encode(copied, schedule.MaxData)
	if err != nil {
		return "", fmt.Errorf("data: %w", err)
	}
	return string(encoded), nil
}

// dataOf returns a new copy of the data of a run.
func dataOf(s *vm.Script, r *schedule.Run) goja.Value {
	copied, err := s.Realm.Decode([]byte(r.Data))
	s.Check(string(r.Name), err)
	return s.Realm.NewBuilder().Build(copied)
}

func sourceOf(s *vm.Script) schedule.Source {
	scope := s.Origin().Scope
	return schedule.Source{
		Loading: s.Declaring(), Greeting: scope.Greeting, Resuming: s.Origin().Event == "OnPlayerResume",
		Keyed: scope.Key != nil, Once: scope.Once,
	}
}

// Task is the result of `system.task`.
//
//knight:class system name=ScriptTask generic=<T>
type Task struct {
	bind.Instance
	name schedule.Name
}

// TaskOptions are the options of a task's `after` and `every`.
//
//knight:options system name=ScriptTaskOptions
type TaskOptions struct {
	// Player gives the run to that player's session, so it is cancelled when they leave.
	Player bind.Optional[int] `ts:"PlayerId"`
}

// After runs the task once, after `ms` milliseconds, with a copy of `data`. It returns the
// id of the run, or `null` if the `player` is not connected. While the script loads, it
// takes over a pending run with the same data and player instead of adding another.
//
//knight:method
//knight:ts data T
//knight:ts return number | null
func (t *Task) After(ms bind.Delay, data bind.Optional[vm.Arg], options TaskOptions) (goja.Value, error) {
	return t.add(schedule.Once, ms, data, options)
}

// Every works like `after`, but runs the task every `ms` milliseconds until the run is
// cancelled. Turns that a busy server missed are skipped.
//
//knight:method
//knight:ts data T
//knight:ts return number | null
func (t *Task) Every(ms bind.Delay, data bind.Optional[vm.Arg], options TaskOptions) (goja.Value, error) {
	return t.add(schedule.Repeating, ms, data, options)
}

func (t *Task) add(kind schedule.Kind, ms bind.Delay, data bind.Optional[vm.Arg], options TaskOptions) (goja.Value, error) {
	s := t.Script
	encoded, err := encodeData(s, data)
	if err != nil {
		return nil, err
	}
	p, ok := t.owner(options.Player)
	if !ok {
		return goja.Null(), nil
	}
	r, err := s.Slot.Tasks.Add(schedule.Work{Name: t.name, Kind: kind, Data: encoded, Player: p}, time.Duration(ms), sourceOf(s))
	if err != nil {
		return nil, err
	}
	return bind.ValueInt(s, r.ID), nil
}

// owner returns nil if no id is given, and false if the id is nobody's.
func (t *Task) owner(playerid bind.Optional[int]) (p *player.Player, ok bool) {
	if !playerid.Given {
		return nil, true
	}
	p = t.Script.World.Players.Get(playerid.Value)
	return p, p != nil
}

func (t *Task) find(id vm.Arg) *schedule.Run {
	if !id.Given() || goja.IsNull(id.Value) {
		return nil
	}
	const maxSafeInteger = 1<<53 - 1
	return t.Script.Slot.Tasks.Get(t.name, int(id.Integer(-maxSafeInteger, maxSafeInteger)))
}

// Cancel cancels a run of this task, and returns whether it was pending. An id stays valid
// through reloads, so it can be kept in state.
//
//knight:method
//knight:ts id number | null | undefined
func (t *Task) Cancel(id vm.Arg) bool {
	return t.Script.Slot.Tasks.Cancel(t.find(id), sourceOf(t.Script))
}

// CancelAll cancels all runs of this task, or only those that belong to a player. It
// returns their number.
//
//knight:method
//knight:ts playerid PlayerId
func (t *Task) CancelAll(playerid bind.Optional[int]) int {
	runs := t.runs(playerid)
	for _, r := range runs {
		t.Script.Slot.Tasks.Cancel(r, sourceOf(t.Script))
	}
	return len(runs)
}

func (t *Task) runs(playerid bind.Optional[int]) []*schedule.Run {
	p, ok := t.owner(playerid)
	if !ok {
		return nil
	}
	return t.Script.Slot.Tasks.Pending(t.name, p)
}

// TaskRun is a pending run of a task.
//
//knight:record system name=ScriptTaskRun generic=<T>
type TaskRun struct {
	// ID is the result of `after` or `every`.
	ID int `js:"id"`
	// Data is a copy of the run's data.
	Data goja.Value `ts:"T"`
	// Remaining is the milliseconds until the task runs.
	Remaining float64
}

// Pending lists all runs of this task, or only those that belong to a player, oldest first.
//
//knight:method
//knight:ts playerid PlayerId
//knight:ts return ScriptTaskRun<T>[]
func (t *Task) Pending(playerid bind.Optional[int]) (list []TaskRun) {
	s := t.Script
	for _, r := range t.runs(playerid) {
		list = append(list, TaskRun{r.ID, dataOf(s, r), float64(s.Slot.Tasks.Remaining(r)) / float64(time.Millisecond)})
	}
	return list
}
