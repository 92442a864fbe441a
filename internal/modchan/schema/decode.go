package schema

import (
	"bytes"
	"math"
	"math/big"
	"unicode/utf8"
)

// Valid reports whether payload is exactly one such message. It allocates nothing.
func (m *Message) Valid(payload []byte) bool {
	d := decoder{rest: payload}
	d.value(m.Body)
	return !d.failed && len(d.rest) == 0
}

// Decode returns the values of a payload, or false unless it is valid. They
// share no memory with it.
func (m *Message) Decode(payload []byte) (Values, bool) {
	d := decoder{rest: payload, build: true}
	values, _ := d.value(m.Body).(Values)
	return values, !d.failed && len(d.rest) == 0
}

// decoder checks a payload. It also builds the values, if it is asked to.
type decoder struct {
	rest          []byte
	build, failed bool
}

// keep marks the payload as invalid unless ok, and reports whether to build the value.
func (d *decoder) keep(ok bool) bool {
	d.failed = d.failed || !ok
	return d.build && !d.failed
}

func (d *decoder) take(n int) (taken []byte) {
	if n < 0 || n > len(d.rest) {
		d.failed = true
		return nil
	}
	taken, d.rest = d.rest[:n], d.rest[n:]
	return taken
}

func (d *decoder) uint(size int) (n uint64) {
	for i, b := range d.take(size) {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func (d *decoder) value(t *Type) any {
	switch t.Kind {
	case Int, Float:
		return d.number(t)
	case Bool:
		if n := d.uint(1); d.keep(true) {
			return n != 0
		}
	case Enum:
		if i := int(d.uint(1)); d.keep(i < len(t.Choices)) {
			return t.Choices[i]
		}
	case Text:
		if run := d.run(t); d.keep(utf8.Valid(run)) {
			return string(run)
		}
	case Bytes:
		if run := d.run(t); d.keep(true) {
			return append([]byte{}, run...)
		}
	case Array:
		return d.array(t)
	case Record:
		return d.record(t)
	}
	return nil
}

func (d *decoder) number(t *Type) any {
	raw, unused := d.uint(t.Size), 64-8*t.Size
	n := float64(raw)
	switch {
	case t.Kind == Float && t.Size == 4:
		n = float64(math.Float32frombits(uint32(raw)))
	case t.Kind == Float:
		n = math.Float64frombits(raw)
	case t.Signed:
		n = float64(int64(raw<<unused) >> unused)
	}
	switch {
	case !d.keep(t.Has(n)):
		return nil
	case !t.Wide():
		return n
	case t.Signed:
		return big.NewInt(int64(raw))
	}
	return new(big.Int).SetUint64(raw)
}

func (d *decoder) run(t *Type) (run []byte) {
	switch {
	case t.Size > 0:
		run = d.take(int(d.uint(t.Size)))
	case t.Kind == Text:
		run = d.take(bytes.IndexByte(d.rest, 0))
		d.take(1)
	default:
		run = d.take(len(d.rest))
	}
	d.keep(t.Has(float64(len(run))))
	return run
}

func (d *decoder) array(t *Type) any {
	var items []any
	// Every item has a byte at least.
	n := int(d.uint(t.Size))
	if d.keep(t.Has(float64(n)) && n <= len(d.rest)) {
		items = make([]any, n)
	}
	for i := 0; i < n && !d.failed; i++ {
		if item := d.value(t.Item); d.build {
			items[i] = item
		}
	}
	if !d.keep(true) {
		return nil
	}
	return items
}

func (d *decoder) record(t *Type) any {
	var values Values
	optionals := t.Optionals()
	flags := d.take((optionals + 7) / 8)
	if d.keep(optionals%8 == 0 || !d.failed && flags[optionals/8]>>(optionals%8) == 0) {
		values = make(Values, len(t.Fields))
	}
	for i, flag := 0, -1; i < len(t.Fields) && !d.failed; i++ {
		f := &t.Fields[i]
		if f.Optional {
			flag++
			if flags[flag/8]>>(flag%8)&1 == 0 {
				continue
			}
		}
		if value := d.value(f.Type); d.build {
			values[i] = value
		}
	}
	if !d.keep(true) {
		return nil
	}
	return values
}
