package storage

import (
	"fmt"
	"net/url"
	"strings"

	"knight/internal/text/textfile"
)

// checkCertificates names a certificate or key in a PostgreSQL URL that cannot be used.
func checkCertificates(address string) error {
	// No part of the password, which ends at the last @, may be taken for a path.
	_, query, _ := strings.Cut(address[strings.LastIndexByte(address, '@')+1:], "?")
	options, _ := url.ParseQuery(query) // what is malformed names no file
	for _, option := range []struct{ name, holds string }{{"sslrootcert", "CERTIFICATE"}, {"sslcert", "CERTIFICATE"}, {"sslkey", "PRIVATE KEY"}} {
		path := options.Get(option.name)
		if path == "" || path == "system" {
			continue
		}
		if err := textfile.CheckPEM(path, option.holds); err != nil {
			return fmt.Errorf("%s: %w", option.name, err)
		}
	}
	return nil
}
