package keys

import (
	"encoding/hex"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"knight/internal/machine/disk"
	"knight/internal/text/textfile"
)

const (
	fileVersion      = 1
	tokenKind   Kind = "token"
	maxFileSize      = 64 << 10
)

// file is a key's file or a token's. No error may quote a value from one.
type file struct {
	Version int    `toml:"version"`
	Kind    Kind   `toml:"kind"`
	Public  string `toml:"public"`
	Secret  string `toml:"secret"`
	Token   string `toml:"token"`

	text string
}

// fault places a cause on the line that sets a key.
func (f file) fault(key string, cause error) error {
	for i, line := range strings.Split(f.text, "\n") {
		if name, _, _ := strings.Cut(line, "="); strings.TrimSpace(name) == key {
			return &textfile.Error{Line: i + 1, Reason: cause.Error()}
		}
	}
	return fmt.Errorf("the line %s = ... is missing, so the file is cut short or damaged", key)
}

// Save writes a new file that only its owner can read.
func (p Pair) Save(path string) error {
	return create(path, p.Kind, fmt.Sprintf("public = \"%v\"\n# Whoever reads the next line has the key.\nsecret = \"%x\"\n", p.Public, p.Secret))
}

// SaveToken is Save for a signed token.
func SaveToken(path string, token []byte) error {
	return create(path, tokenKind, fmt.Sprintf("token = \"%x\"\n", token))
}

func create(path string, kind Kind, fields string) error {
	f, err := disk.CreatePrivate(path)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists already, and is left as it is; name another file", path)
	} else if err != nil {
		return err
	}
	_, err = fmt.Fprintf(f, "version = %d\nkind = %q\n%s", fileVersion, kind, fields)
	err = errors.Join(err, f.Sync(), f.Close())
	if err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

// Load reads a key, which must be of the given kind.
func Load(path string, kind Kind) (Pair, error) {
	f, err := read(path, kind)
	if err != nil {
		return Pair{}, err
	}
	secret, err := ParsePublic(f.Secret)
	if err != nil {
		return Pair{}, textfile.In(path, f.fault("secret", errors.New("secret must be 64 hex digits")))
	}
	pair := FromSecret(kind, secret)
	if public, err := ParsePublic(f.Public); err != nil || public != pair.Public {
		return Pair{}, textfile.In(path, f.fault("public", errors.New("public and secret do not belong together, so the file is damaged")))
	}
	return pair, nil
}

// LoadToken reads a signed token.
func LoadToken(path string) ([]byte, error) {
	f, err := read(path, tokenKind)
	if err != nil {
		return nil, err
	}
	token, err := hex.DecodeString(strings.TrimSpace(f.Token))
	if err == nil {
		_, err = parseToken(token)
	}
	if err != nil {
		return nil, textfile.In(path, f.fault("token", ErrToken))
	}
	return token, nil
}

func read(path string, kind Kind) (file, error) {
	data, err := textfile.ReadFile(path, maxFileSize)
	if err != nil && pasted(path) {
		return file{}, fmt.Errorf("this takes the name of a file, and got what looks like the %s file's content", kind)
	}
	if err != nil {
		return file{}, err
	}
	f, err := parseFile(data, kind)
	if err != nil {
		return file{}, textfile.In(path, err)
	}
	return f, nil
}

// pasted reports whether a path may be a secret itself, which no error must repeat.
func pasted(path string) bool {
	found, _ := regexp.MatchString(`(^|[\s"'/\\])[[:xdigit:]]{64,}($|[\s"'])`, path) // the pattern is valid
	return found
}

func parseFile(data []byte, kind Kind) (f file, err error) {
	const makers = "as knightd keygen and knightd token write it"
	text, err := textfile.Decode(data)
	if err != nil {
		return f, err
	}
	f.text = text
	err = toml.Unmarshal([]byte(text), &f)
	bad, placed := errors.AsType[*toml.DecodeError](err)
	switch {
	case f.Version > fileVersion:
		return f, fmt.Errorf("the file has version %d, and this release reads %d; upgrade Knight", f.Version, fileVersion)
	case strings.Contains(text, "-----BEGIN ") || strings.HasPrefix(text, "ssh-"):
		return f, errors.New("the file is a key or certificate for TLS or SSH, not one " + makers)
	case placed:
		line, _ := bad.Position()
		written := strings.Split(text, "\n")[line-1]
		cause := "a name comes twice, or its value is of the wrong kind"
		if toml.Unmarshal([]byte(written), new(map[string]any)) != nil {
			cause = textfile.ExplainTOML(written)
		}
		return f, &textfile.Error{Line: line, Reason: cause + "; the file must be " + makers}
	case err != nil || f.Version != fileVersion:
		return f, errors.New("the file is not a key or a token " + makers)
	case f.Kind == kind:
		return f, nil
	case f.Kind == Server || f.Kind == Client || f.Kind == Issuer || f.Kind == tokenKind:
		return f, f.fault("kind", fmt.Errorf("its kind is %q, and %q is needed here", f.Kind, kind))
	}
	return f, f.fault("kind", fmt.Errorf("its kind is unknown, and %q is needed here", kind))
}
