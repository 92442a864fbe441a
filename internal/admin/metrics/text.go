package metrics

import (
	"bytes"
	"fmt"
	"strconv"

	"knight/internal/machine/meter"
)

// text is Prometheus's exposition format. No label value needs escaping, since
// all are numbers or Knight's own words.
type text struct {
	bytes.Buffer
	name string
}

// family begins a metric, whose samples follow.
func (t *text) family(kind, name, help string) {
	t.name = name
	fmt.Fprintf(t, "# HELP %s %s\n# TYPE %[1]s %[3]s\n", name, help, kind)
}

// sample takes its labels as pairs of name and value.
func (t *text) sample(value float64, labels ...any) { t.line("", value, labels...) }

func (t *text) line(suffix string, value float64, labels ...any) {
	t.WriteString(t.name + suffix)
	opening := "{"
	for i := 0; i < len(labels); i += 2 {
		fmt.Fprintf(t, `%s%s="%v"`, opening, labels[i], labels[i+1])
		opening = ","
	}
	if len(labels) > 0 {
		t.WriteByte('}')
	}
	t.WriteString(" " + decimal(value) + "\n")
}

func decimal(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

func (t *text) gauge(name, help string, value float64) {
	t.family("gauge", name, help)
	t.sample(value)
}

func (t *text) counter(name, help string, value float64) {
	t.family("counter", name, help)
	t.sample(value)
}

func (t *text) histogram(name, help string, h *meter.Histogram) {
	t.family("histogram", name, help)
	var count uint64
	for i, n := range h.Buckets {
		bound := "+Inf"
		if i < len(meter.Bounds) {
			bound = decimal(meter.Bounds[i].Seconds())
		}
		count += n
		t.line("_bucket", float64(count), "le", bound)
	}
	t.line("_sum", h.Sum.Seconds())
	t.line("_count", float64(count))
}
