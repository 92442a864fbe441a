package stock

import (
	"fmt"
	"strconv"

	"github.com/dop251/goja"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/internal/world/intercept"
	"knight/internal/world/player"
	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// InterceptSync calls a handler with each sync of a kind, and with the player who sent it or
// will get it. The handler may change the fields. `false`, 0 or a throw drops the sync.
// `name` is a name or an id from the list of stock messages. `changed` and `where` are tested
// without running the script, so a sync that they skip costs next to nothing.
//
//	InterceptSync("OnFootSync", (playerid, sync) => sync.weapon !== 38, { changed: ["weapon"] });
//
//knight:func intercepting
//knight:ts generic <N extends keyof Stock.IncomingSyncs | keyof Stock.OutgoingSyncs, D extends Stock.Direction | undefined = undefined>
//knight:ts name N
//knight:ts handler Stock.Interceptor<Stock.SyncOf<N, D>>
//knight:ts options Stock.InterceptOptions<Stock.SyncOf<N, D>, D>
func InterceptSync(s *vm.Script, name vm.Arg, handler vm.Func, options bind.Optional[vm.Arg]) (*bind.Handle, error) {
	return register(s, name, false, handler, options)
}

// InterceptRPC is `InterceptSync` for SA-MP's own RPCs. An incoming RPC has passed the
// server's checks, and has changed nothing yet. An outgoing one is seen once for each
// recipient. A changed message is checked again, and is dropped if it fails.
//
//	InterceptRPC("ClientMessage", (playerid, m) => { m.text = m.text.toUpperCase(); }, { direction: "outgoing" });
//
//knight:func intercepting
//knight:ts generic <N extends keyof Stock.IncomingRPCs | keyof Stock.OutgoingRPCs, D extends Stock.Direction | undefined = undefined>
//knight:ts name N
//knight:ts handler Stock.Interceptor<Stock.RPCOf<N, D>>
//knight:ts options Stock.InterceptOptions<Stock.RPCOf<N, D>, D>
func InterceptRPC(s *vm.Script, name vm.Arg, handler vm.Func, options bind.Optional[vm.Arg]) (*bind.Handle, error) {
	return register(s, name, true, handler, options)
}

func register(s *vm.Script, name vm.Arg, isRPC bool, handler vm.Func, given bind.Optional[vm.Arg]) (*bind.Handle, error) {
	options := given.Or(vm.Arg{Script: s, Value: goja.Undefined(), Func: name.Func}).Options("direction", "priority", "changed", "every", "where")
	priority := bind.ArgInt(options.Field("priority").Or(0))
	var specs []*protocol.Spec
	var filters []intercept.Filter
	for _, from := range senders(name, options.Field("direction")) {
		spec := find(name, from, isRPC)
		specs, filters = append(specs, spec), append(filters, readFilter(spec, options))
	}
	var added group
	for i, spec := range specs {
		c := newCaller(s, name.Func, spec, handler)
		interceptor, err := s.World.Interceptors.Add(spec, intercept.Options{
			Priority: priority, Rank: s.Slot.Rank, Filter: filters[i], Source: handler.Source.String(), Run: c.run, Warn: c.warn,
		})
		if err != nil {
			added.Remove()
			return nil, err
		}
		added = append(added, interceptor)
	}
	return bind.Register(s, added), nil
}

// senders reads a direction. Without one, a name means its own sender, and a number a client.
func senders(name, direction vm.Arg) []protocol.Sender {
	if direction.Given() {
		choices := [][]protocol.Sender{{protocol.Client}, {protocol.Server}, {protocol.Client, protocol.Server}}
		return choices[direction.Choice(rpc.Incoming.String(), rpc.Outgoing.String(), rpc.Both.String())]
	}
	if spec, err := fields.Named(nameText(name)); err == nil {
		return []protocol.Sender{spec.From}
	}
	return []protocol.Sender{protocol.Client}
}

func nameText(name vm.Arg) string {
	if goja.IsNumber(name.Value) {
		return strconv.Itoa(int(name.Integer(0, 255)))
	}
	if !goja.IsString(name.Value) {
		name.Expect("the name or the id of a stock message")
	}
	return name.Text()
}

// find returns the message that a name stands for, or throws.
func find(name vm.Arg, from protocol.Sender, isRPC bool) *protocol.Spec {
	spec, err := fields.Find(from, nameText(name), isRPC)
	if err != nil && from == protocol.Client {
		if _, other := fields.Find(protocol.Server, nameText(name), isRPC); other == nil {
			err = fmt.Errorf(`%w; for what the server sends, use direction: "outgoing"`, err)
		}
	}
	name.Check(err)
	switch {
	case spec.Kind.RPC && !isRPC:
		name.Check(fmt.Errorf("%s is an RPC; use InterceptRPC or SendStockRPC", spec.Name))
	case !spec.Kind.RPC && isRPC:
		name.Check(fmt.Errorf("%s is a sync; use InterceptSync or SendSync", spec.Name))
	}
	return spec
}

// group is the interceptors of one call: one for each direction.
type group []*intercept.Interceptor

func (g group) Remove() (removed bool) {
	for _, i := range g {
		removed = i.Remove()
	}
	return removed
}

func (g group) Enabled() bool { return g[0].Enabled() }

func (g group) SetEnabled(on bool) {
	for _, i := range g {
		i.SetEnabled(on)
	}
}

// caller calls one interceptor of a script.
type caller struct {
	script  *vm.Script
	spec    *protocol.Spec
	layout  *layout
	event   string
	handler vm.Func
	blanks  []message
	// args is here to save an allocation. An interceptor never runs within itself.
	args [3]goja.Value
}

func newCaller(s *vm.Script, function string, spec *protocol.Spec, handler vm.Func) *caller {
	direction := rpc.Incoming
	if spec.From == protocol.Server {
		direction = rpc.Outgoing
	}
	c := &caller{script: s, spec: spec, layout: layoutOf(spec.Type), event: fmt.Sprintf("%s(%q)", function, spec.Name), handler: handler}
	c.args[2] = bind.ValueString(s, direction.String())
	return c
}

func (c *caller) warn(text string) { c.script.WarnOf(vm.During(c.event), c.handler, text) }

func (c *caller) run(p *player.Player, m protocol.Message) intercept.Verdict {
	s := c.script
	// The script gets a copy, which it may keep.
	own := newMessage(c, m)
	origin := vm.Origin{Event: c.event, Player: vm.WhoIs(p), ErrorTrace: s.World.Interceptors.ErrorTrace}
	c.args[0], c.args[1] = bind.ValuePlayer(s, p), s.Runtime.NewDynamicObject(&own.view)
	if !s.Allows(origin, c.handler, c.args[:]...) {
		return intercept.Refused
	}
	if own.lists != nil {
		if _, ok := s.Call(origin, s.Native(own.storeLists)); !ok {
			return intercept.Refused
		}
	}
	if !own.written || fields.Equal(own.value, fields.Of(m)) {
		return intercept.Passed
	}
	fields.Copy(fields.Of(m), own.value)
	return intercept.Changed
}
