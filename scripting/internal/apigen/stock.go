package main

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
)

// The typings and the reference of stock messages come from the table in package protocol.

const (
	stockTitle = "Stock messages"
	stockFile  = "stock_messages.md"
)

// stockGroups are the four lists of messages.
var stockGroups = []struct {
	name, title string
	from        protocol.Sender
	rpc         bool
}{
	{"IncomingSyncs", "Syncs that a client sends", protocol.Client, false},
	{"OutgoingSyncs", "Syncs that the server sends", protocol.Server, false},
	{"IncomingRPCs", "RPCs that a client sends", protocol.Client, true},
	{"OutgoingRPCs", "RPCs that the server sends", protocol.Server, true},
}

const stockHelpers = `  /** Some of the fields of a message. A list is replaced as a whole. */
  type Fields<T> = T extends (infer I)[] ? Fields<I>[] : T extends object ? { [K in keyof T]?: Fields<T[K]> } : T;
  /** The name of a field, or of a field within one, such as "pos.z". */
  type Path<T> = { [K in keyof T & string]: T[K] extends unknown[] ? K : T[K] extends object ? K | ` + "`${K}.${Path<T[K]>}`" + ` : K }[keyof T & string];
  /** The type of the field at a path. */
  type At<T, P> = P extends keyof T ? T[P] : P extends ` + "`${infer K}.${infer Rest}`" + ` ? (K extends keyof T ? At<T[K], Rest> : never) : never;
  /** For each field, the value that it must have, a list of such values, or a range of numbers. */
  type Where<T> = { [P in Path<T>]?: At<T, P> extends object ? never : At<T, P> | readonly At<T, P>[] | (At<T, P> extends number ? { min?: number; max?: number } : never) };
  type Direction = "incoming" | "outgoing" | "both";
  /** Gets the player who sent the message or will get it. False, 0 or a throw drops the message. */
  type Interceptor<T> = (playerid: PlayerId, message: T, direction: "incoming" | "outgoing") => unknown;
  interface InterceptOptions<T, D> {
    /** If left out, a name means its own direction, and a number means "incoming". */
    direction?: D;
    /** The highest runs first. Equal ones run in the order in which they were added. Default: 0. */
    priority?: number;
    /** Runs the handler only if one of these fields differs from the last message that got through. */
    changed?: readonly Path<T>[];
    /** Runs the handler for a player once in so many milliseconds, and besides when a field in changed differs. */
    every?: number;
    /** Runs the handler only if all these fields match. */
    where?: Where<T>;
  }
  /** Every sync and every RPC, by name. A number stands for what a client sends. */
  type Syncs = IncomingSyncs & Omit<OutgoingSyncs, keyof IncomingSyncs | number>;
  type RPCs = IncomingRPCs & Omit<OutgoingRPCs, keyof IncomingRPCs | number>;
  /** The message that a name stands for in a direction. Without one, the name decides. */
  type SyncOf<N, D> = D extends "incoming" ? Of<IncomingSyncs, N> : D extends "outgoing" ? Of<OutgoingSyncs, N> : D extends "both" ? Of<IncomingSyncs, N> | Of<OutgoingSyncs, N> : Of<Syncs, N>;
  type RPCOf<N, D> = D extends "incoming" ? Of<IncomingRPCs, N> : D extends "outgoing" ? Of<OutgoingRPCs, N> : D extends "both" ? Of<IncomingRPCs, N> | Of<OutgoingRPCs, N> : Of<RPCs, N>;
  type Of<List, N> = N extends keyof List ? List[N] : never;`

// stockTypings declares the namespace Stock.
func stockTypings() string {
	var c code
	c.line("/** The fields of SA-MP's own RPCs and syncs. */\ndeclare namespace Stock {\n%s", stockHelpers)
	for _, group := range stockGroups {
		c.line("  /** %s, by name and by id. */\n  interface %s {", group.title, group.name)
		for _, spec := range stockSpecs(group.from, group.rpc) {
			c.line("    %s: %[1]s;\n    %d: %[1]s;", spec.Name, spec.Kind.ID)
			if sent := protocol.Lookup(protocol.Client, spec.Kind); !group.rpc && sent != nil && sent != spec {
				c.line("    %s: %s;", sent.Name, spec.Name)
			}
		}
		c.line("  }")
	}
	for spec := range protocol.All() {
		c.jsdoc("  ", cell(spec.Doc))
		c.stockInterface(spec.Type)
	}
	for _, t := range stockParts() {
		c.stockInterface(t)
	}
	c.line("}")
	return c.String()
}

func (c *code) stockInterface(t reflect.Type) {
	if t.NumField() == 0 {
		c.line("  type %s = Record<never, never>;", t.Name())
		return
	}
	c.line("  interface %s {", t.Name())
	for _, f := range protocol.FieldsOf(t) {
		if f.Doc != "" {
			c.jsdoc("    ", stockFieldDoc(t, f))
		}
		c.line("    %s: %s;", f.Name, stockType(f.Type))
	}
	c.line("  }")
}

func stockSpecs(from protocol.Sender, rpc bool) []*protocol.Spec {
	specs := slices.DeleteFunc(slices.Collect(protocol.SentBy(from)), func(s *protocol.Spec) bool { return s.Kind.RPC != rpc })
	slices.SortFunc(specs, func(a, b *protocol.Spec) int { return strings.Compare(a.Name, b.Name) })
	return specs
}

// stockParts lists the structs that are fields of messages.
func stockParts() (parts []reflect.Type) {
	var visit func(t reflect.Type)
	visit = func(t reflect.Type) {
		for _, f := range protocol.FieldsOf(t) {
			inner := f.Type
			if inner.Kind() == reflect.Slice || inner.Kind() == reflect.Array {
				inner = inner.Elem()
			}
			if inner.Kind() == reflect.Struct && !slices.Contains(parts, inner) {
				parts = append(parts, inner)
				visit(inner)
			}
		}
	}
	for spec := range protocol.All() {
		visit(spec.Type)
	}
	return parts
}

func stockType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Bool:
		return "boolean"
	case reflect.String:
		return "string"
	case reflect.Struct:
		return t.Name()
	case reflect.Slice, reflect.Array:
		return stockType(t.Elem()) + "[]"
	}
	return "number"
}

// stockFieldDoc is a field's comment, with the names that scripts know.
func stockFieldDoc(t reflect.Type, f protocol.Field) string {
	doc := goIdentifier.ReplaceAllStringFunc(cell(f.Doc), func(word string) string {
		for _, other := range protocol.FieldsOf(t) {
			if other.GoName == word {
				return "`" + other.Name + "`"
			}
		}
		return strings.Replace(word, "None", "65535", 1)
	})
	return mapFirst(doc, unicode.ToUpper)
}

// wireType says what a field can hold.
func wireType(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Slice:
		return "list of " + wireType(t.Elem())
	case reflect.Array:
		return fmt.Sprintf("list of %d × %s", t.Len(), wireType(t.Elem()))
	case reflect.Struct:
		return fmt.Sprintf("[%s](#%s)", t.Name(), strings.ToLower(t.Name()))
	case reflect.Bool, reflect.String, reflect.Float32:
		return stockType(t)
	}
	if t == reflect.TypeFor[protocol.Colour]() {
		return "colour, 0xRRGGBBAA"
	}
	low, high := fields.Range(t)
	return fmt.Sprintf("%d to %d", low, high)
}

func stockPage() []byte {
	var c code
	c.line("%s\n# %s\n", pageHeader, stockTitle)
	c.line("These are SA-MP's own messages, as scripts intercept and send them. Their types are in the namespace `Stock`.")
	c.line("In a field for an id, 65535 (`None`) means no player, vehicle, object or actor.")
	for _, group := range stockGroups {
		c.line("\n## %s", group.title)
		for _, spec := range stockSpecs(group.from, group.rpc) {
			c.line("\n### %s\n\n%s. %s", spec.Name, mapFirst(spec.Kind.String(), unicode.ToUpper), cell(spec.Doc))
			c.stockTable(spec.Type)
		}
	}
	c.line("\n## Parts of messages")
	for _, t := range stockParts() {
		c.line("\n### %s", t.Name())
		c.stockTable(t)
	}
	return []byte(c.String())
}

func (c *code) stockTable(t reflect.Type) {
	if t.NumField() > 0 {
		c.line("\n| field | holds | meaning |\n| --- | --- | --- |")
	}
	for _, f := range protocol.FieldsOf(t) {
		c.line("| `%s` | %s | %s |", f.Name, wireType(f.Type), stockFieldDoc(t, f))
	}
}
