// Package codepage converts between UTF-8 and the Windows code pages in which
// game clients read and write text.
package codepage

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// Page is one code page. Each has one value, so pointers can be compared. A nil *Page acts as [Default].
type Page struct {
	name, number string
	encoding     encoding.Encoding
	table        func() *table // built on first use
}

// Default is windows-1252, the page of western Europe and the Americas.
var Default = windows("1252", charmap.Windows1252)

var pages = []*Page{
	windows("874", charmap.Windows874),
	windows("1250", charmap.Windows1250),
	windows("1251", charmap.Windows1251),
	Default,
	windows("1253", charmap.Windows1253),
	windows("1254", charmap.Windows1254),
	windows("1255", charmap.Windows1255),
	windows("1256", charmap.Windows1256),
	windows("1257", charmap.Windows1257),
	windows("1258", charmap.Windows1258),
	{"gbk", "936", simplifiedchinese.GBK, sync.OnceValue(func() *table { return newTable(simplifiedchinese.GBK, true) })},
}

func windows(number string, enc encoding.Encoding) *Page {
	return &Page{"windows-" + number, number, enc, sync.OnceValue(func() *table { return newTable(enc, false) })}
}

// Lookup finds a page by a name such as "windows-1251", "cp1251", "1251" or
// "gbk", in any case.
func Lookup(name string) (*Page, error) {
	key := strings.ToLower(strings.TrimSpace(name))
	for _, prefix := range []string{"windows", "cp", "-"} {
		key = strings.TrimPrefix(key, prefix)
	}
	names := make([]string, len(pages))
	for i, p := range pages {
		if key == p.number || key == p.name {
			return p, nil
		}
		names[i] = p.name
	}
	return nil, fmt.Errorf("unknown code page %q: use one of %s", name, strings.Join(names, ", "))
}

func (p *Page) orDefault() *Page {
	if p == nil {
		return Default
	}
	return p
}

// Name is the page's usual name.
func (p *Page) Name() string { return p.orDefault().name }

// Encode appends s to dst, as many whole characters as fit in limit bytes.
// A character that the page lacks becomes '?'.
func (p *Page) Encode(dst []byte, s string, limit int) []byte {
	limit = max(limit, 0)
	n := asciiPrefix(s[:min(len(s), limit)])
	dst = append(dst, s[:n]...)
	if n == len(s) || n == limit {
		return dst
	}
	t := p.orDefault().table()
	for _, r := range s[n:] {
		code := t.code(r)
		n += width(code)
		if n > limit {
			break
		}
		if width(code) == 2 {
			dst = append(dst, byte(code>>8))
		}
		dst = append(dst, byte(code))
	}
	return dst
}

// Len is the count of bytes that s takes in the page.
func (p *Page) Len(s string) int {
	n := asciiPrefix(s)
	for _, r := range s[n:] {
		n += width(p.orDefault().table().code(r))
	}
	return n
}

// Decode returns text as UTF-8. A byte with no meaning in the page becomes a
// private-use character that [Page.Encode] turns back, so nothing is lost.
func (p *Page) Decode(text []byte) string {
	n := asciiPrefix(text)
	if n == len(text) {
		return string(text)
	}
	t := p.orDefault().table()
	var out strings.Builder
	out.Grow(2 * len(text))
	out.Write(text[:n])
	for n < len(text) {
		r, size := t.next(text[n:])
		out.WriteRune(r)
		n += size
	}
	return out.String()
}

func asciiPrefix[T string | []byte](s T) int {
	for i := range len(s) {
		if s[i] >= utf8.RuneSelf {
			return i
		}
	}
	return len(s)
}
