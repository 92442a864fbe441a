package password

import (
	"crypto/subtle"
	"encoding/base64"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/crypto/argon2"
	"golang.org/x/crypto/bcrypt"

	"knight/internal/text/codepage"
)

const saltSize, keySize = 16, 32

// A stored hash names its own cost. These bounds keep a damaged or forged one
// to a few seconds.
const (
	maxKiB        = 256 << 10
	maxPasses     = 10
	maxLanes      = 16
	maxBcryptCost = 15
	maxStored     = 512
)

// storedHash is a hash whose cost is within those bounds. No error about one quotes it.
type storedHash interface {
	matches(password string, page *codepage.Page) bool
	// memory is how many bytes matches takes.
	memory() int
}

func parse(stored string) (storedHash, error) {
	// A CHAR column pads with spaces, and a line of a file may keep its end.
	stored = strings.TrimSpace(stored)
	parts := strings.Split(stored[:min(len(stored), maxStored)], "$")
	if len(parts) >= 3 && parts[0] == "" && len(stored) <= maxStored {
		switch parts[1] {
		case "argon2id":
			return parseArgon(parts[2:])
		case "2a", "2b", "2y":
			return parseBcrypt(stored, parts[2:])
		case "argon2i", "argon2d", "2", "2x":
			return nil, fmt.Errorf("the hash is of the kind $%s$; only $argon2id$ and bcrypt's $2a$, $2b$ and $2y$ are known", parts[1])
		}
	}
	if n := len(stored); (n == 32 || n == 64 || n == 128) && strings.Trim(stored, "0123456789abcdefABCDEF") == "" {
		return nil, errors.New("the hash is neither argon2id nor bcrypt, and looks like an old digest: compare it with Password.digest")
	}
	return nil, errors.New("the hash is neither argon2id nor bcrypt, which start with $argon2id$ and $2; the password comes first, then the hash")
}

type argonCost struct {
	kib, passes, lanes uint32
}

type argonHash struct {
	argonCost
	salt, key []byte
}

func (c argonCost) String() string { return fmt.Sprintf("m=%d,t=%d,p=%d", c.kib, c.passes, c.lanes) }
func (c argonCost) memory() int    { return int(c.kib) << 10 }

// String is the PHC form.
func (h argonHash) String() string {
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$%v$%s$%s", argon2.Version, h.argonCost, encode(h.salt), encode(h.key))
}

func (h argonHash) derive(password []byte, size int) []byte {
	return argon2.IDKey(password, h.salt, h.passes, h.kib, uint8(h.lanes), uint32(size))
}

func (h argonHash) matches(password string, _ *codepage.Page) bool {
	return subtle.ConstantTimeCompare(h.derive([]byte(password), len(h.key)), h.key) == 1
}

func damaged(kind string) error {
	return fmt.Errorf("the %s hash is damaged, or was cut short by its column", kind)
}

func parseArgon(parts []string) (storedHash, error) {
	if len(parts) != 4 {
		return nil, damaged("argon2id")
	}
	if parts[0] != fmt.Sprint("v=", argon2.Version) {
		return nil, fmt.Errorf("the argon2id hash is not of version %d", argon2.Version)
	}
	var h argonHash
	// Libraries differ in the order of these.
	costs := map[string]*uint32{"m": &h.kib, "t": &h.passes, "p": &h.lanes}
	for pair := range strings.SplitSeq(parts[1], ",") {
		name, text, _ := strings.Cut(pair, "=")
		n, err := strconv.ParseUint(text, 10, 32)
		if err != nil || costs[name] == nil {
			return nil, damaged("argon2id")
		}
		*costs[name], costs[name] = uint32(n), nil
	}
	if h.kib > maxKiB || h.passes > maxPasses || h.lanes > maxLanes {
		return nil, fmt.Errorf("the argon2id hash asks for %v, and the most is %v", h.argonCost, argonCost{maxKiB, maxPasses, maxLanes})
	}
	var badSalt, badKey error
	h.salt, badSalt = base64.RawStdEncoding.DecodeString(parts[2])
	h.key, badKey = base64.RawStdEncoding.DecodeString(parts[3])
	if badSalt != nil || badKey != nil || len(h.salt) < 8 || len(h.key) < 16 || h.passes == 0 || h.lanes == 0 || h.kib < 8*h.lanes {
		return nil, damaged("argon2id")
	}
	return h, nil
}

type bcryptHash []byte

func (bcryptHash) memory() int { return 0 }

// matches tries two spellings: a web panel hashed UTF-8, and a server's plugin
// the bytes that the game sent.
func (h bcryptHash) matches(password string, page *codepage.Page) bool {
	if bcrypt.CompareHashAndPassword(h, []byte(password)) == nil {
		return true
	}
	typed, err := page.Exact(password)
	return err == nil && string(typed) != password && bcrypt.CompareHashAndPassword(h, typed) == nil
}

func parseBcrypt(stored string, parts []string) (storedHash, error) {
	const alphabet = "./ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	cost, err := bcrypt.Cost([]byte(stored))
	if err != nil || len(parts) != 2 || len(parts[0]) != 2 || len(parts[1]) != 53 || strings.Trim(parts[1], alphabet) != "" {
		return nil, damaged("bcrypt")
	}
	if cost > maxBcryptCost {
		return nil, fmt.Errorf("the bcrypt hash asks for cost %d, and the most is %d", cost, maxBcryptCost)
	}
	return bcryptHash(stored), nil
}
