package sql

import "testing"

func TestBothDatabases(t *testing.T) {
	onBoth(t, map[string]func(database){
		"forgotten await":    forgottenAwait,
		"harmless leftovers": harmlessLeftovers,
		"runaway queries":    runawayQueries,
		"dates":              comparedDates,
		"values for columns": valuesInPlaceOfColumns,
		"types":              typesMeanTheSame,
		"fractions":          fractions,
		"other tools":        otherToolsMigrations,
		"failed migrations":  failedMigrations,
	})
}
