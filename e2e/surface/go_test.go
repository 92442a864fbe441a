package surface

import "testing"

// A program outside this module cannot name such a type, so it could not use what names one.
func TestTheGoAPINamesNoInternalType(t *testing.T) {
	for _, leak := range loadModule(t).Leaks() {
		t.Error(leak)
	}
}
