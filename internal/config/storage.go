package config

import (
	"errors"
	"strings"
	"time"
)

// Storage is the [storage] section.
type Storage struct {
	URL      string        `key:"url" kind:"postgres" doc:"A PostgreSQL database, as postgres://USER:PASSWORD@HOST/DATABASE, which several servers can share. Empty uses SQLite, in the data folder."`
	Timeout  time.Duration `key:"timeout" default:"5s" range:"10ms..10m" doc:"How long one statement or one transaction may take. Other writes wait for it meanwhile."`
	StopWait time.Duration `key:"stop_wait" default:"1m" range:"1s..1h" doc:"How long a stop waits for the database to take the last saves. Plain writes that are left then are kept on disk for the next start. Whatever stops the server should allow a minute more."`
}

var postgresKind = &kind{"a URL", func(text string) (any, error) {
	if text != "" && !strings.HasPrefix(text, "postgres://") && !strings.HasPrefix(text, "postgresql://") {
		return nil, errors.New("must begin with postgres://, or be empty for SQLite")
	}
	return text, nil
}}
