package textfile

import (
	"crypto/x509"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCertificateFilesAreExplained(t *testing.T) {
	const good = "-----BEGIN CERTIFICATE-----\nAAAA\n-----END CERTIFICATE-----\n"
	path := filepath.Join(t.TempDir(), "ca.pem")
	t.Setenv("SSL_CERT_FILE", path)
	for text, want := range map[string]string{
		"a note\r\n" + strings.ReplaceAll(good, "\n", "\r\n"): "",
		"\uFEFF" + good:                     "ca.pem:1: the file has a byte order mark",
		"a note\n" + good[:40]:              "ca.pem:2: the block that starts here is damaged",
		strings.ReplaceAll(good, "\n", " "): "ca.pem:1: the block",
		"\x30\x82\x01\x00":                  "ca.pem is binary",
		strings.ReplaceAll(good, "CERTIFICATE", "PRIVATE KEY"): "ca.pem has no line -----BEGIN CERTIFICATE-----",
	} {
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		got := fmt.Sprint(WithCertificateFile(x509.UnknownAuthorityError{}))
		if !strings.Contains(got, want) || strings.Contains(got, "SSL_CERT_FILE") != (want != "") {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
