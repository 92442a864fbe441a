package textfile

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"errors"
	"fmt"
	"os"
	"strings"
)

// CheckPEM says why a TLS library would not find the wanted block in a file. holds is the end
// of the block's type, such as "CERTIFICATE". The libraries read the file themselves, and give
// no cause.
func CheckPEM(path, holds string) error {
	const maxSize = 16 << 20
	data, err := ReadFile(path, maxSize)
	if err != nil {
		return err
	}
	for block, rest := pem.Decode(data); block != nil; block, rest = pem.Decode(rest) {
		if strings.HasSuffix(block.Type, holds) {
			return nil
		}
	}
	text, err := Decode(data)
	begin := strings.Index(text, holds+"-----")
	switch {
	case err != nil && bytes.HasPrefix(data, []byte{0x30}): // how every DER file starts
		return fmt.Errorf("%s is binary (DER or PKCS #12); convert it to PEM", path)
	case err != nil:
		return In(path, err)
	case begin < 0:
		return fmt.Errorf("%s has no line -----BEGIN %s-----", path, holds)
	}
	if block, _ := pem.Decode([]byte(text)); block != nil && strings.HasSuffix(block.Type, holds) {
		return fmt.Errorf("%s:1: the file has a byte order mark or unusual line ends; save it as UTF-8 without BOM", path)
	}
	return In(path, ErrorAt(text, begin, "the block that starts here is damaged: it is cut short or indented, lacks its line breaks, or has a stray character"))
}

// WithCertificateFile adds to a certificate error what is wrong with the file in SSL_CERT_FILE.
func WithCertificateFile(err error) error {
	_, untrusted := errors.AsType[x509.UnknownAuthorityError](err)
	_, noRoots := errors.AsType[x509.SystemRootsError](err)
	path := os.Getenv("SSL_CERT_FILE")
	if !untrusted && !noRoots || path == "" {
		return err
	}
	if fault := CheckPEM(path, "CERTIFICATE"); fault != nil {
		return fmt.Errorf("%w; SSL_CERT_FILE: %w", err, fault)
	}
	return err
}
