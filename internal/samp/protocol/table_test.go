package protocol

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"reflect"
	"slices"
	"testing"
)

// visitTypes calls visit for t and for the type of everything within it.
func visitTypes(t reflect.Type, visit func(reflect.Type)) {
	visit(t)
	switch t.Kind() {
	case reflect.Slice, reflect.Array:
		visitTypes(t.Elem(), visit)
	case reflect.Struct:
		for i := range t.NumField() {
			visitTypes(t.Field(i).Type, visit)
		}
	}
}

// A type with a code method is a message or a part of one. The compiler misses
// a type that embeds a message, because it inherits that message's methods.
func TestEveryMessageTypeIsInTheTable(t *testing.T) {
	known := map[string]bool{}
	for s := range All() {
		visitTypes(s.Type, func(part reflect.Type) { known[part.Name()] = true })
		if m := s.New(); m.Spec() != s || m.Kind() != s.Kind || Lookup(s.From, s.Kind) != s || s.Name != s.Type.Name() {
			t.Errorf("%s and its row disagree", s.Name)
		}
	}
	paths, err := filepath.Glob("*.go")
	if err != nil {
		t.Fatal(err)
	}
	coded := 0
	for _, path := range paths {
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok && fn.Name.Name == "code" {
				coded++
				if name := fn.Recv.List[0].Type.(*ast.StarExpr).X.(*ast.Ident).Name; !known[name] {
					t.Errorf("%s: %s is not in the table: give it a //knight:message line, and run go generate", path, name)
				}
			}
		}
	}
	if coded < len(table) {
		t.Errorf("found %d code methods for %d messages", coded, len(table))
	}
}

func TestEveryFieldHasANameAndATypeThatJSONCanHold(t *testing.T) {
	plain := []reflect.Kind{
		reflect.Bool, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Uint8, reflect.Uint16, reflect.Uint32,
		reflect.Float32, reflect.String, reflect.Slice, reflect.Array, reflect.Struct,
	}
	for s := range All() {
		visitTypes(s.Type, func(part reflect.Type) {
			if !slices.Contains(plain, part.Kind()) {
				t.Errorf("%s holds a %s", s.Name, part)
			}
		})
		seen := map[string]bool{}
		for _, f := range s.Fields() {
			if seen[f.Name] {
				t.Errorf("%s has two fields named %s", s.Name, f.Name)
			}
			seen[f.Name] = true
		}
		if s.Doc == "" {
			t.Errorf("%s has no comment", s.Name)
		}
	}
}

func TestEmbeddedFieldsCountAsTheMessagesOwn(t *testing.T) {
	fields := new(RelayedAimSync).Spec().Fields()
	want := Field{"zoom", "Zoom", []int{1, 4}, reflect.TypeFor[uint8](), "up to 63"}
	if len(fields) != 8 || fields[0].Name != "player" || fields[3].Name != "camera_pos" || !reflect.DeepEqual(fields[5], want) {
		t.Errorf("got %+v", fields)
	}
}

func TestOptionsOfClientMessages(t *testing.T) {
	having := func(option func(*Spec) bool, want ...string) {
		t.Helper()
		var got []string
		for s := range SentBy(Client) {
			if option(s) {
				got = append(got, s.Name)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
	having(func(s *Spec) bool { return s.Join }, "ClientJoin", "NPCJoin")
	having(func(s *Spec) bool { return s.State },
		"DriverSync", "AimSync", "StatsUpdate", "OnFootSync", "TrailerSync", "PassengerSync", "SpectatorSync")
	having(func(s *Spec) bool { return s.Rate == EveryFrame },
		"Damage", "EditedAttachedObject", "EditedObject", "PickedUpPickup", "CameraTarget", "DamageActor")
	having(func(s *Spec) bool { return !s.Kind.RPC && s.Rate != Unlimited }, "RconCommand")
}
