package harness

import "strings"

// Log returns all that the server has logged.
func (h *Harness) Log() string { return h.log.String() }

func containsAll(text string, parts []string) bool {
	for _, part := range parts {
		if !strings.Contains(text, part) {
			return false
		}
	}
	return true
}

// Logged counts the lines of the log that have all the parts.
func (h *Harness) Logged(parts ...string) int {
	n := 0
	for line := range strings.Lines(h.Log()) {
		if containsAll(line, parts) {
			n++
		}
	}
	return n
}

// ExpectLogged fails the test unless exactly n lines have all the parts.
func (h *Harness) ExpectLogged(n int, parts ...string) {
	h.t.Helper()
	if got := h.Logged(parts...); got != n {
		h.t.Errorf("%d lines of the log have %q, want %d", got, parts, n)
	}
}
