package typed

import "knight/internal/modchan/schema"

// Layouts lists every version of each message, by id, the current one first.
func (t *Messages) Layouts() (list []*schema.Message) {
	for _, d := range t.defined {
		if d != nil {
			list = append(append(list, d.Message), d.others...)
		}
	}
	return list
}
