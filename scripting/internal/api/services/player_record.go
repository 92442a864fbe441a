package services

import (
	"errors"
	"time"

	"github.com/dop251/goja"

	"knight/internal/machine/timer"
	"knight/internal/world/player"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

const playerRecordName = "Store.playerRecord"

// PlayerRecordOptions are the options of `Store.playerRecord`.
//
//knight:options storage
type PlayerRecordOptions struct {
	// OnLoad applies the loaded record to the game. It runs once for each visit, and not
	// after a reload. If it throws, the record does not count as loaded.
	OnLoad bind.Optional[vm.Func] `js:"onLoad" ts:"(playerid: PlayerId, record: any) => unknown"`
	// OnSave copies values from the game into the record, before each save. It is not awaited.
	OnSave bind.Optional[vm.Func] `js:"onSave" ts:"(playerid: PlayerId, record: any) => unknown"`
	// Name returns the part of the key after the colon. The default is the player's name
	// in lower case.
	Name bind.Optional[vm.Func] `ts:"(playerid: PlayerId) => TextValue"`
	// Manual loads a record only when the script calls `load`, such as after a login.
	Manual bool
	// Interval is the time between two saves, in milliseconds.
	Interval int `default:"30000" range:"1000..86400000"`
}

// StorePlayerRecord stores one object for each player, under the key `prefix:name`. It
// loads the object when the player joins. It saves it at intervals, when the player
// leaves, at a reload and when the server stops. It never saves a record that it has
// not loaded. `initial` creates a new player's record, and supplies the top-level keys
// that a stored record lacks.
//
// It returns a function that gives a player's record, or `null` while the record is
// not loaded. That function's `load` method resolves to the same once loading has
// ended, and its `save` method saves at once.
//
//	const wallet = Store.playerRecord("wallet", () => ({ coins: 0 }));
//	OnPlayerSpawn((playerid) => {
//	  const record = wallet(playerid);
//	  if (record) record.coins++;
//	});
//
//knight:func storage name=Store.playerRecord
//knight:ts generic <T extends object>
//knight:ts initial (playerid: PlayerId) => T
//knight:ts options PlayerRecordOptionsFor<NoInfer<T>>
//knight:ts return PlayerRecords<T>
func StorePlayerRecord(s *vm.Script, prefix storeKey, initial vm.Func, options PlayerRecordOptions) (goja.Value, error) {
	if s.Started() {
		return nil, bind.ErrStarted
	}
	r := &playerRecords{
		script: s, prefix: string(prefix), initial: initial, options: options, source: s.Here(),
		byPlayer: map[int]*playerRecord{}, byKey: map[string]*playerRecord{},
	}
	if err := r.inherit(); err != nil {
		return nil, err
	}
	r.listen()
	return r.object(), nil
}

var errPrefixTaken = errors.New("this prefix has its records already; call it once, and share the result")

// playerRecords is one call of Store.playerRecord, in one version of the gamemode.
type playerRecords struct {
	script  *vm.Script
	prefix  string
	initial vm.Func
	options PlayerRecordOptions
	source  vm.Place

	byPlayer map[int]*playerRecord
	// byKey stops two players from using one key, which can happen after a rename or with
	// options.name.
	byKey map[string]*playerRecord
}

// playerRecord lasts from the start of a load until its player leaves.
type playerRecord struct {
	player *player.Player
	key    string
	// object is nil until it has been read, and loaded is set once onLoad has ended.
	object *goja.Object
	loaded bool
	// inherited is true for a record from before a reload, until the new initial has added
	// the missing keys.
	inherited bool
	// saved is what the database has or is about to have, and saving counts the writes under way.
	saved  []byte
	saving int
	// countedLost is true once a stopping server has counted the record as lost, because it
	// cannot be encoded.
	countedLost bool
	// timer is for the next save, or the next try to load.
	timer   *timer.Timer
	waiting []*vm.Pending
}

// reloadState returns the player's state object that keeps a loaded record through a reload.
func (r *playerRecords) reloadState(id int) *goja.Object {
	s := r.script
	empty := s.Native(func() goja.Value { return s.Runtime.NewObject() })
	return s.PlayerState(playerRecordName+" "+r.prefix, id, empty).(*goja.Object)
}

// inherit takes over the records that the last version had loaded.
func (r *playerRecords) inherit() error {
	if !r.script.ClaimName(playerRecordName + " " + r.prefix) {
		return errPrefixTaken
	}
	for p := range r.script.World.Players.All() {
		holder := r.reloadState(p.ID)
		if object, loaded := holder.Get("record").(*goja.Object); loaded {
			rec := &playerRecord{player: p, key: holder.Get("key").String(), object: object, loaded: true, inherited: true}
			r.byPlayer[p.ID], r.byKey[rec.key] = rec, rec
			r.saveAtIntervals(rec)
		}
	}
	return nil
}

func (r *playerRecords) listen() {
	s, players := r.script, r.script.World.Players
	s.Own(r)
	if !r.options.Manual {
		s.Own(players.Connected.Listen(r.load))
		s.Own(s.Resuming.Listen(r.load))
	}
	// Listen only after the top level has run, so that the save comes after the gamemode's
	// own OnPlayerDisconnect.
	s.Own(s.Starting.Listen(s.Native(func() goja.Value {
		s.Own(players.Disconnected.Listen(func(p *player.Player, _ player.Reason) { r.save(r.byPlayer[p.ID]) }))
		return goja.Undefined()
	})))
	// Getters do not work for the player here, so onSave is skipped. But a handler that
	// was added later may have changed the record.
	s.Own(players.Left.Listen(func(p *player.Player, _ player.Reason) {
		if rec := r.byPlayer[p.ID]; rec != nil {
			r.write(rec)
			r.forget(rec)
		}
	}))
	s.Own(s.Retiring().Listen(func() {
		for p := range players.All() {
			r.save(r.byPlayer[p.ID])
		}
	}))
}

func (r *playerRecords) saveAtIntervals(rec *playerRecord) {
	timers, interval := r.script.World.Timers, time.Duration(r.options.Interval)*time.Millisecond
	rec.timer = timers.Every(interval, func() {
		// While the database is down, saves must not pile up.
		if rec.saving == 0 {
			r.save(rec)
		}
	})
	// Spread the saves over the interval. After a reload, they would otherwise all run at once.
	const slots = 64
	rec.timer.Set(timers.Now().Add(interval - interval*time.Duration(rec.player.ID%slots)/slots))
}

// object returns the result of Store.playerRecord: a function with the methods load and save.
func (r *playerRecords) object() goja.Value {
	s := r.script
	playerOf := func(c goja.FunctionCall) *player.Player {
		return s.World.Players.Get(bind.ArgInt(s.Arg(c, playerRecordName, 0, "playerid")))
	}
	records := s.Function(r.prefix, func(c goja.FunctionCall) goja.Value { return r.valueOf(r.recordOf(playerOf(c))) })
	vm.Define(records, "load", s.Function("load", func(c goja.FunctionCall) goja.Value {
		p, pending := playerOf(c), s.NewPending()
		if p != nil {
			r.load(p)
		}
		if rec := r.recordOf(p); rec != nil && !rec.loaded {
			rec.waiting = append(rec.waiting, pending)
		} else {
			r.answer(pending, rec)
		}
		return pending.Promise
	}))
	vm.Define(records, "save", s.Function("save", func(c goja.FunctionCall) goja.Value { return r.saveForScript(r.recordOf(playerOf(c))) }))
	return records
}

func (r *playerRecords) recordOf(p *player.Player) *playerRecord {
	if p == nil {
		return nil
	}
	return r.byPlayer[p.ID]
}

// valueOf returns the script's object for rec, or null if there is none. It may throw.
func (r *playerRecords) valueOf(rec *playerRecord) goja.Value {
	if rec == nil || rec.object == nil {
		return goja.Null()
	}
	if rec.inherited {
		rec.inherited = false
		r.withDefaults(rec.player, rec.object)
	}
	return rec.object
}

// run logs what fn throws, and reports whether it threw nothing.
func (r *playerRecords) run(p *player.Player, fn func()) bool {
	_, ok := r.script.Call(r.origin(p), r.native(func() goja.Value {
		fn()
		return goja.Undefined()
	}))
	return ok
}

func (r *playerRecords) native(fn func() goja.Value) vm.Func {
	native := r.script.Native(fn)
	native.Source = r.source
	return native
}

func (*playerRecords) origin(p *player.Player) vm.Origin {
	return vm.Origin{Event: playerRecordName, Player: vm.WhoIs(p)}
}

func (*playerRecords) Enabled() bool   { return true }
func (*playerRecords) SetEnabled(bool) {}

func (r *playerRecords) Remove() bool {
	for _, rec := range r.byPlayer {
		rec.timer.Stop()
	}
	clear(r.byPlayer)
	clear(r.byKey)
	return true
}
