package surface

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

var label = regexp.MustCompile(`(\w+)="([^"]*)"`)

// Metrics returns the facts of a scrape. A label's value is left out if it is
// empty or 0, as in a reading that [Fill] has made.
func Metrics(scrape string) (Facts, error) {
	facts := Facts{}
	for _, family := range strings.Split(scrape, "# TYPE ")[1:] {
		head, samples, _ := strings.Cut(family, "\n")
		name, kind, _ := strings.Cut(head, " ")
		if !strings.HasPrefix(samples, name) {
			return nil, fmt.Errorf("%s has no sample, so its labels are unknown", name)
		}
		facts.Add(name, "%s", kind)
		for sample := range strings.Lines(samples) {
			if strings.HasPrefix(sample, "#") {
				continue
			}
			series := sample[:strings.IndexAny(sample, "{ ")]
			var names []string
			for _, m := range label.FindAllStringSubmatch(sample, -1) {
				names = append(names, m[1])
				if m[2] != "" && m[2] != "0" {
					facts.Add(series, "has %s", m[0])
				}
			}
			// One line, since a new label splits the series that a query expects.
			slices.Sort(names)
			facts.Add(series, "labels {%s}", strings.Join(names, ", "))
		}
	}
	return facts, nil
}
