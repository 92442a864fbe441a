package protocol

import (
	"errors"
	"fmt"
	"reflect"
	"testing"

	"knight/internal/samp/geom"
)

func everyMessage() (all []Message) {
	for s := range All() {
		all = append(all, s.New())
	}
	return all
}

// fill gives every field a value that is not zero, and that its layout keeps.
func fill(v reflect.Value, name string, n *int) {
	*n = *n%60 + 1
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			fill(v.Field(i), v.Type().Field(i).Name, n)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 2, 2))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), name, n)
		}
	case reflect.Bool:
		v.SetBool(true)
	case reflect.String:
		v.SetString(fmt.Sprint("é", *n))
	case reflect.Float32:
		v.SetFloat(float64(*n))
	default:
		narrow := map[string]int{"ExtraKey": 2, "WeaponState": 3, "Health": 98, "Armour": 14}
		value, ok := narrow[name]
		if !ok {
			value = *n
		}
		v.Set(reflect.ValueOf(value).Convert(v.Type()))
	}
}

func sample(m Message) Message {
	fill(reflect.ValueOf(m).Elem(), "", new(int))
	texture := Material{Type: MaterialTexture, Slot: 1, Model: 2, TXD: "a", Texture: "b", Colour: 0x01020304}
	text := Material{Type: MaterialText, Slot: 2, Size: 90, Font: "c", FontSize: 3, Bold: true, FontColour: 4, BackColour: 5, Align: 2, Text: "d"}
	switch m := m.(type) {
	case *CreateObject:
		m.Materials = []Material{texture, text}
	case *SetObjectMaterial:
		m.Material = text
	case *RelayedOnFootSync:
		m.Rot, m.Velocity = geom.Quat{Z: -1}, geom.Vec3{}
	case *RelayedDriverSync:
		m.Rot, m.Velocity = geom.Quat{Z: -1}, geom.Vec3{}
	}
	return m
}

func TestEveryFieldComesBack(t *testing.T) {
	var c Codec
	for _, m := range everyMessage() {
		f, got := encode(t, sample(m), dl), blank(m)
		if err := c.Decode(got, f, dl); err != nil || c.coder.r.Remaining() != 0 || !reflect.DeepEqual(got, m) {
			t.Errorf("%T came back as %+v (%v), want %+v", m, got, err, m)
		}
		if f.Bits == 0 {
			continue
		}
		f.Bits = 0
		err := c.Decode(got, f, dl)
		if _, list := m.(*ScoresAndPings); !list && !errors.Is(err, ErrShort) {
			t.Errorf("%T without a payload: %v", m, err)
		}
	}
}

func TestDecodeClearsTheMessage(t *testing.T) {
	m := sample(&SetAttachedObject{})
	want := &SetAttachedObject{Player: 1}
	if err := new(Codec).Decode(m, encode(t, want, dl), dl); err != nil || !reflect.DeepEqual(m, want) {
		t.Errorf("decoded %+v, %v", m, err)
	}
}

func FuzzDecode(f *testing.F) {
	all := everyMessage()
	for i, m := range all {
		f.Add(uint16(i), true, encode(f, sample(m), dl).Payload, uint8(0))
	}
	f.Fuzz(func(t *testing.T, which uint16, isDL bool, payload []byte, spare uint8) {
		var c Codec
		m, d := blank(all[int(which)%len(all)]), Dialect{DL: isDL}
		if c.Decode(m, Frame{m.Kind(), payload, 8*len(payload) - int(spare%8)}, d) != nil {
			return
		}
		if model := reflect.ValueOf(m).Elem().FieldByName("Model"); model.CanInt() && model.Int() < 0 {
			d = dl // 0.3.7 would get another model
		}
		again := blank(m)
		err := c.Decode(again, encode(t, m, d), d)
		switch m.(type) {
		case *RelayedOnFootSync, *RelayedDriverSync: // packing rounds them
		default:
			if err != nil || !reflect.DeepEqual(again, m) {
				t.Fatalf("%+v came back as %+v (%v)", m, again, err)
			}
		}
	})
}
