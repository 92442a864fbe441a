package ban

import "testing"

func FuzzTarget(f *testing.F) {
	for _, text := range []string{"10.0.0.1", "10.0.*.*", "10.0.0.0/8", "10.0.0.1:7777", " [A]nn_1 ", "1.2"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		target, err := ParseTarget(text)
		if err != nil {
			return
		}
		if again, err := ParseTarget(target.String()); err != nil || again != target {
			t.Errorf("%v comes back as %v, %v", target, again, err)
		}
	})
}

// FuzzRows reads the records that the shared table and the copy of it hold.
func FuzzRows(f *testing.F) {
	f.Add(`{"address": "10.0.0.0/8", "name": "Ann", "reason": "r", "time": "2026-01-02T03:04:05Z", "expires": "2027-01-02T03:04:05Z"}, {"banned_name": "Bob"}`)
	f.Fuzz(func(t *testing.T, rows string) {
		entries, _ := parseRows(rows)
		for _, e := range entries {
			if again, err := recordOf(e).entry(namesVersion); err != nil || again.Target != e.Target || !again.equal(e) {
				t.Errorf("%+v comes back as %+v, %v", e, again, err)
			}
		}
	})
}
