package mods

import (
	"errors"

	"github.com/dop251/goja"

	"knight/internal/modchan/schema"
	"knight/internal/modchan/typed"
	"knight/rpc"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/api/customrpc"
	"knight/scripting/internal/vm"
)

// MessageOptions are the options of `DefineRPC`.
//
//knight:options messages
type MessageOptions struct {
	// Version is the version of this layout. `addVersion` adds other versions.
	Version int `default:"1" range:"1..255"`
	// Fallback runs instead of sending, for a stock client, and for a mod that lacks the
	// message or defines it differently.
	Fallback bind.Optional[vm.Func] `ts:"(playerid: PlayerId, msg: never) => unknown"`
}

// RPCMessage is what `DefineRPC` returns.
//
//knight:class messages
type RPCMessage struct {
	bind.Instance
	definition  *typed.Definition
	fields      goja.Value
	fallback    bind.Optional[vm.Func]
	conversions map[*schema.Message]MessageConversions
}

// DefineRPC defines a typed message on a free RPC id. `fields` lists its fields in the
// order in which they are sent. A field is a type of `RPCPack` other than `bit`,
// `"b8"` or `"b16"` for bytes with a length, `"vec2"` to `"vec4"`, an array of
// choices, an object of fields, or `[type, most]` for an array. A range, as in
// `"u16(1..100)"`, limits a number or a length. A `?` after a type or a name makes a
// field optional. It throws if the id or the name is already taken.
//
//	const Give = DefineRPC(210, "Give", { item: "u32", amount: "u16(1..100)", note: "s?" });
//	Give.handle((playerid, msg) => Give.send(playerid, msg), { rate_limit: 5 });
//
//knight:func messages
//knight:ts generic <const S extends MessageFields>
//knight:ts fields S
//knight:ts options Omit<MessageOptions, "fallback"> & { fallback?: (playerid: PlayerId, msg: MessageValue<S>) => unknown }
//knight:ts return RPCMessage & { readonly fields: S }
func DefineRPC(s *vm.Script, id customrpc.RPCID, name string, fields vm.Arg, options MessageOptions) (*RPCMessage, error) {
	m, err := compileMessage(uint8(id), name, options.Version, fields)
	if err != nil {
		return nil, err
	}
	d, err := s.Mods.Messages.Define(&s.Slot.Declared, m, s.Here().String())
	if err != nil {
		return nil, err
	}
	d.HasFallback = options.Fallback.Given
	reviewMods(s)
	return &RPCMessage{definition: d, fields: fields.Value, fallback: options.Fallback, conversions: map[*schema.Message]MessageConversions{}}, nil
}

// reviewMods has the connected mods checked against a new definition. During a load
// that is not needed, because the load ends with such a check.
func reviewMods(s *vm.Script) {
	if !s.Origin().Scope.Loading {
		s.Mods.Messages.ReviewSoon()
	}
}

func compileMessage(id uint8, name string, version int, fields vm.Arg) (*schema.Message, error) {
	return schema.Compile(id, name, uint8(version), newSchemaConverter(fields.Script, fields.Func, rpc.MaxPayload).spec(fields.Value, 0))
}

// ID is the RPC id.
//
//knight:get name=id
func (m *RPCMessage) ID() int { return int(m.definition.ID) }

// Name is the message's name.
//
//knight:get
func (m *RPCMessage) Name() string { return m.definition.Name }

// Version is that of the layout that handlers get and `send` takes.
//
//knight:get
func (m *RPCMessage) Version() int { return int(m.definition.Version) }

// Digest is a hash of the fields. A mod sends it in its hello, to show that it has the
// same definition.
//
//knight:get
func (m *RPCMessage) Digest() uint64 { return uint64(m.definition.Digest) }

// Fields is the object of fields that was given to `DefineRPC`.
//
//knight:get
func (m *RPCMessage) Fields() goja.Value { return m.fields }

// Encode returns the payload of a message. It throws if a value does not fit its field.
//
//knight:method
//knight:ts msg MessageInput<this>
func (m *RPCMessage) Encode(msg vm.Arg) []byte {
	return encodeMessage(m.Script, "encode", m.definition.Message, msg.Value)
}

// Decode returns the message in a payload, or `null` if it is invalid.
//
//knight:method
//knight:ts return MessageOf<this> | null
func (m *RPCMessage) Decode(payload bind.Payload) goja.Value {
	return decodeMessage(m.Script, m.definition.Message, payload)
}

// MessageConversions are the functions that convert between the current version of a
// message and another version.
//
//knight:options messages
type MessageConversions struct {
	// Up converts what a mod sent to the current version.
	Up vm.Func `required:"true" ts:"(other: never) => unknown"`
	// Down converts what the gamemode sends to the other version.
	Down vm.Func `required:"true" ts:"(msg: never) => unknown"`
}

// AddVersion adds another version of the message, for mods that do not know the current one.
//
//knight:method
//knight:range version=1..255
//knight:ts generic <const S extends MessageFields>
//knight:ts fields S
//knight:ts conversions ConversionsOf<this, S>
func (m *RPCMessage) AddVersion(version int, fields vm.Arg, conversions MessageConversions) error {
	other, err := compileMessage(m.definition.ID, m.definition.Name, version, fields)
	if err != nil {
		return err
	}
	m.conversions[other] = conversions
	reviewMods(m.Script)
	return m.definition.AddVersion(other)
}

var errDetached = errors.New("this belongs to the gamemode; a test has bot.send(Message, msg) and bot.next(Message)")
