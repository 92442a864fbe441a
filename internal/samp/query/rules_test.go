package query

import (
	"fmt"
	"strings"
	"testing"
)

// The numbers are those in the source of open.mp's launcher.
func TestRulesFitTheLauncher(t *testing.T) {
	for _, c := range []struct {
		rules, name, value int
		wantRules          int
		wantCut            string
	}{
		{19, 32, 30, 20, ""},
		{2, 32, 70, 3, ""},
		{20, 2, 1, 20, `"19" is left out, as only 20 rules fit`},
		{1, 33, 1, 2, "is cut to 32 bytes"},
		{1, 2, 71, 2, `the value of "00" is cut to 70 bytes`},
		{15, 32, 70, 15, "only 1500 bytes fit"},
	} {
		var rules []Rule
		for i := range c.rules {
			rules = append(rules, Rule{Name: fmt.Sprintf("%0*d", c.name, i), Value: strings.Repeat("é", c.value)})
		}
		fitting, cuts := FitRules(append(rules, Rule{Name: "version", Value: "1", Standard: true}), nil)
		reply := AppendRules(make([]byte, HeaderSize), fitting, nil)
		if int(reply[HeaderSize]) != c.wantRules || len(reply) > 1500 || !strings.HasSuffix(string(reply), "\x07version\x011") {
			t.Errorf("%+v: %d bytes, %q", c, len(reply), reply)
		}
		for rest, i := reply[HeaderSize+2:], 0; len(rest) > 0; rest, i = rest[1+rest[0]:], i+1 {
			if rest[0] > []byte{32, 70}[i%2] {
				t.Errorf("%+v: text %d has %d bytes", c, i, rest[0])
			}
		}
		if got := strings.Join(cuts, "; "); !strings.Contains(got, c.wantCut) || (got == "") != (c.wantCut == "") {
			t.Errorf("%+v: cuts are %q", c, got)
		}
	}
}
