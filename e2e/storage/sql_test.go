package storage

import (
	"testing"

	"knight/internal/dev/pgtest"
)

func TestBothDatabases(t *testing.T) {
	t.Parallel()
	onBothDatabases(t, map[string]func(*testing.T, database){
		"forgotten await":    forgottenAwait,
		"harmless leftovers": harmlessLeftovers,
		"runaway queries":    runawayQueries,
		"dates":              comparedDates,
		"values for columns": valuesInPlaceOfColumns,
		"types":              typesMeanTheSame,
		"fractions":          fractions,
		"other tools":        otherToolsMigrations,
		"failed migrations":  failedMigrations,
	}, func(*testing.T, *pgtest.Server) {})
}
