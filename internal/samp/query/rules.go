package query

import (
	"encoding/binary"
	"fmt"

	"knight/internal/text/codepage"
)

// Beyond any of these, open.mp's launcher shows no rules at all.
const (
	maxRules      = 20
	maxRuleName   = 32
	maxRuleValue  = 70
	maxRulesReply = 1500
)

// Rule is a setting that browsers show.
type Rule struct {
	Name, Value string
	// Standard marks a rule that every server has. Browsers rely on those.
	Standard bool
}

func (r Rule) size(page *codepage.Page) int {
	return 2 + min(page.Len(r.Name), maxRuleName) + min(page.Len(r.Value), maxRuleValue)
}

// FitRules returns the rules that one reply has room for, and describes each
// that is left out or that [AppendRules] will cut.
func FitRules(rules []Rule, page *codepage.Page) (fitting []Rule, cuts []string) {
	count, size := 0, HeaderSize+2
	for _, rule := range rules {
		if rule.Standard {
			count, size = count+1, size+rule.size(page)
		}
	}
	for _, rule := range rules {
		if !rule.Standard {
			count, size = count+1, size+rule.size(page)
		}
		switch {
		case !rule.Standard && count > maxRules:
			cuts = append(cuts, fmt.Sprintf("%q is left out, as only %d rules fit", rule.Name, maxRules))
			continue
		case !rule.Standard && size > maxRulesReply:
			cuts = append(cuts, fmt.Sprintf("%q is left out, as only %d bytes fit", rule.Name, maxRulesReply))
			continue
		case page.Len(rule.Name) > maxRuleName:
			cuts = append(cuts, fmt.Sprintf("the name %q is cut to %d bytes", rule.Name, maxRuleName))
		case page.Len(rule.Value) > maxRuleValue:
			cuts = append(cuts, fmt.Sprintf("the value of %q is cut to %d bytes", rule.Name, maxRuleValue))
		}
		fitting = append(fitting, rule)
	}
	return fitting, cuts
}

// AppendRules appends the body of the reply to OpRules, in the order given.
func AppendRules(dst []byte, rules []Rule, page *codepage.Page) []byte {
	dst = binary.LittleEndian.AppendUint16(dst, uint16(len(rules)))
	for _, rule := range rules {
		dst = appendText(dst, 1, rule.Name, maxRuleName, page)
		dst = appendText(dst, 1, rule.Value, maxRuleValue, page)
	}
	return dst
}
