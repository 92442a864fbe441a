package system

import (
	"fmt"

	"github.com/dop251/goja"

	"knight/internal/world/player"
	"knight/internal/world/takeover"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/schedule"
	"knight/scripting/internal/vm"
)

// SystemFlow declares a flow: an async function for one player, such as a login with its
// dialogs. If a reload ends the function before it has finished, the new version's
// function runs from its beginning, with the same data. Declare it at the top level.
//
//	const rules = system.flow("rules", async (playerid) => {
//	  const answer = await ShowDialog(playerid, { body: "Be fair.", buttons: ["Yes", "No"] });
//	  if (answer && !answer.ok) Kick(playerid);
//	});
//	OnPlayerConnect((playerid) => rules.start(playerid));
//
//knight:func system name=system.flow
//knight:ts generic <T = any>
//knight:ts handler (playerid: PlayerId, data: T) => unknown
//knight:ts return ScriptFlow<T>
func SystemFlow(s *vm.Script, name string, handler vm.Func) (*Flow, error) {
	f := &Flow{name: schedule.Name(fmt.Sprintf("flow %q", name)), handler: handler}
	err := declare(s, f.name, f.run)
	if err != nil {
		return nil, err
	}
	s.Own(s.Resuming.Listen(f.resume))
	return f, nil
}

// Flow is the result of `system.flow`.
//
//knight:class system name=ScriptFlow generic=<T>
type Flow struct {
	bind.Instance
	name    schedule.Name
	handler vm.Func
}

// Start calls the flow's function for the player at once, with a copy of `data`. It returns
// `false` if they are not connected. If the flow is started twice for a player, a reload
// repeats only the later start.
//
//knight:method
//knight:ts data T
func (f *Flow) Start(playerid *player.Player, data bind.Optional[vm.Arg]) error {
	encoded, err := encodeData(f.Script, data)
	if err != nil {
		return err
	}
	return f.start(schedule.Work{Name: f.name, Kind: schedule.Flow, Data: encoded, Player: playerid}, sourceOf(f.Script))
}

func (f *Flow) start(work schedule.Work, source schedule.Source) error {
	tasks := f.Script.Slot.Tasks
	for _, r := range tasks.Pending(f.name, work.Player) {
		// An OnPlayerResume may ask for the flow that this load has started again already.
		if tasks.Loading() && !tasks.Inherited(r) && r.Work == work {
			return nil
		}
		tasks.Cancel(r, source)
	}
	r, err := tasks.Add(work, 0, source)
	if err != nil {
		return err
	}
	f.run(r)
	return nil
}

// resume starts the player's flow again, if the reload has cut it short.
func (f *Flow) resume(p *player.Player) {
	tasks := f.Script.Slot.Tasks
	for _, r := range tasks.Pending(f.name, p) {
		if tasks.Inherited(r) {
			_ = f.start(r.Work, r.Source) // it replaces r, so it is within the limits
		}
	}
}

func (f *Flow) run(r *schedule.Run) {
	s := f.Script
	call := s.Native(func() goja.Value { return f.handler.Invoke(bind.ValuePlayer(s, r.Player), dataOf(s, r)) })
	call.Source = f.handler.Source
	origin := vm.Origin{Event: string(f.name), Player: vm.WhoIs(r.Player), Scope: takeover.Scope{Greeting: r.Source.Greeting}}
	// The id, so that a flow which never finishes does not keep its player in memory.
	id := r.ID
	s.CallThen(origin, call, func() { s.Slot.Tasks.Cancel(s.Slot.Tasks.Get(f.name, id), schedule.Source{}) })
}
