package sql

import "testing"

func TestBothDatabases(t *testing.T) {
	onBoth(t, map[string]func(database){
		"forgotten await":    forgottenAwait,
		"harmless leftovers": harmlessLeftovers,
	})
}
