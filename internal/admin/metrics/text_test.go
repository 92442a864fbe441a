package metrics

import (
	"os"
	"strings"
	"testing"
	"time"

	"knight/internal/machine/meter"
)

func TestHistogramIsCumulative(t *testing.T) {
	var h meter.Histogram
	for _, d := range []time.Duration{time.Millisecond, time.Millisecond + 1, 2 * time.Second} {
		h.Observe(d)
	}
	var got text
	got.histogram("x_seconds", "Help.", &h)
	const want = `# HELP x_seconds Help.
# TYPE x_seconds histogram
x_seconds_bucket{le="0.00001"} 0
x_seconds_bucket{le="0.00005"} 0
x_seconds_bucket{le="0.00025"} 0
x_seconds_bucket{le="0.001"} 1
x_seconds_bucket{le="0.005"} 2
x_seconds_bucket{le="0.025"} 2
x_seconds_bucket{le="0.1"} 2
x_seconds_bucket{le="1"} 2
x_seconds_bucket{le="+Inf"} 3
x_seconds_sum 2.002000001
x_seconds_count 3
`
	if got.String() != want {
		t.Errorf("got\n%s", got.String())
	}
}

func TestManualListsEveryMetric(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/reference/details/admin.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, family := range strings.Split(string(new(Reading).Text(time.Time{})), "# TYPE ")[1:] {
		if name := strings.Fields(family)[0]; !strings.Contains(string(manual), "`"+name+"`") {
			t.Errorf("docs/reference/details/admin.md lacks %s", name)
		}
	}
}
