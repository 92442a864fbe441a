package vm

// Cancelled is pending work that the end of a version has cut off.
type Cancelled struct {
	// What is "timer" or "dialog".
	What  string
	Place Place
}

// NoteCancelled records work that will never finish, because the version is ending.
func (s *Script) NoteCancelled(what string, place Place) {
	s.cancelled = append(s.cancelled, Cancelled{what, place})
}

// Cancelled returns the one-shot timers and the awaited dialogs that [Script.End] has cut off.
func (s *Script) Cancelled() []Cancelled { return s.cancelled }
