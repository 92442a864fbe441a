// Package weburl reads URLs and forms as the WHATWG standard does, which is how
// JavaScript does, and not how net/url does.
package weburl

import (
	"encoding/hex"
	"errors"
	"fmt"
	"net/url"
	"strings"

	whatwgerrors "github.com/nlnwa/whatwg-url/errors"
	whatwg "github.com/nlnwa/whatwg-url/url"
	"golang.org/x/text/encoding/unicode"
)

// MaxLength is twice what most web servers take. URLs are parsed on the loop.
const MaxLength = 16 << 10

// URL is a parsed URL.
type URL = whatwg.Url

// Part is a property of JavaScript's URL. Set ignores a value that does not fit.
type Part struct {
	Name string
	Get  func(*URL) string
	Set  func(*URL, string)
}

// Parts lists every property.
var Parts = []Part{
	{"href", (*URL).String, nil},
	{"origin", Origin, nil},
	{"protocol", (*URL).Protocol, (*URL).SetProtocol},
	{"username", (*URL).Username, (*URL).SetUsername},
	{"password", (*URL).Password, (*URL).SetPassword},
	{"host", (*URL).Host, (*URL).SetHost},
	{"hostname", (*URL).Hostname, (*URL).SetHostname},
	{"port", (*URL).Port, (*URL).SetPort},
	{"pathname", (*URL).Pathname, (*URL).SetPathname},
	{"search", (*URL).Search, (*URL).SetSearch},
	{"hash", (*URL).Hash, (*URL).SetHash},
}

// CheckLength refuses a URL, or a part of one, that is too long.
func CheckLength(text string) error {
	if len(text) > MaxLength {
		return fmt.Errorf("it has %d bytes, and the most is %d", len(text), MaxLength)
	}
	return nil
}

// Parse reads a URL, relative to base if that is not nil. No error quotes the
// URL, whose path may be a secret.
func Parse(text string, base *URL) (u *URL, err error) {
	if err := CheckLength(text); err != nil {
		return nil, err
	}
	if base == nil {
		u, err = whatwg.Parse(text)
	} else {
		u, err = base.Parse(text)
	}
	if err != nil {
		return nil, explain(whatwgerrors.Type(err))
	}
	return u, CheckLength(u.String())
}

func explain(fault whatwgerrors.ErrorType) error {
	if fault == whatwgerrors.MissingSchemeNonRelativeURL {
		return errors.New("it must start with a scheme, such as https")
	}
	first, rest, _ := strings.Cut(string(fault), " ")
	return fmt.Errorf("%s %s", strings.ToLower(first), rest)
}

// Origin is the scheme, host and port, which is all of a URL that may be logged.
func Origin(u *URL) string {
	if !u.IsSpecialScheme() || u.Scheme() == "file" {
		return "null"
	}
	return u.Protocol() + "//" + u.Host()
}

// EncodeField escapes a name or a value of a form or a query.
func EncodeField(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(url.QueryEscape(text), "%2A", "*"), "~", "%7E")
}

// DecodeField undoes EncodeField. An invalid escape stays as it is.
func DecodeField(text string) string {
	in := []byte(strings.ReplaceAll(text, "+", " "))
	out := make([]byte, 0, len(in))
	for i := 0; i < len(in); i++ {
		if in[i] == '%' && i+2 < len(in) {
			if longer, err := hex.AppendDecode(out, in[i+1:i+3]); err == nil {
				out, i = longer, i+2
				continue
			}
		}
		out = append(out, in[i])
	}
	decoded, _ := unicode.UTF8.NewDecoder().Bytes(out) // it replaces what is not UTF-8
	return string(decoded)
}
