package password

import (
	"crypto/md5"
	"crypto/sha256"
	"fmt"
	"slices"
)

// Algorithm is one of the fast hashes that SA-MP servers used for passwords.
type Algorithm int

// The algorithms, in the order of [Algorithms].
const (
	MD5 Algorithm = iota
	SHA256
	Whirlpool
)

// Algorithms are their names.
var Algorithms = []string{"md5", "sha256", "whirlpool"}

// Digest hashes a password followed by its salt, as SHA256_PassHash does. Like
// that function and WP_Hash, it gives upper-case hex.
func Digest(algorithm Algorithm, password, salt []byte) (string, error) {
	if err := checkLength("password", len(password)); err != nil {
		return "", err
	}
	if err := checkLength("salt", len(salt)); err != nil {
		return "", err
	}
	switch data := slices.Concat(password, salt); algorithm {
	case MD5:
		return fmt.Sprintf("%X", md5.Sum(data)), nil
	case SHA256:
		return fmt.Sprintf("%X", sha256.Sum256(data)), nil
	default:
		return fmt.Sprintf("%X", whirlpool(data)), nil
	}
}
