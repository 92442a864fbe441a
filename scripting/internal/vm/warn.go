package vm

// WarnOf logs advice about a function of the script, at the line that handed it over.
func (s *Script) WarnOf(origin Origin, fn Func, message string) {
	s.report(origin, &Fault{Position: fn.Source.Position(), Message: message, warning: true})
}
