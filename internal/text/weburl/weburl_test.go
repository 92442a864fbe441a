package weburl

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func FuzzField(f *testing.F) {
	f.Add("a&b=c #é+%2A~*%")
	f.Fuzz(func(t *testing.T, text string) {
		encoded := EncodeField(text)
		if strings.ContainsAny(encoded, "&=#?/ ") || (utf8.ValidString(text) && DecodeField(encoded) != text) {
			t.Errorf("%q becomes %q, and then %q", text, encoded, DecodeField(encoded))
		}
		if !utf8.ValidString(DecodeField(text)) {
			t.Errorf("%q decodes to what is not UTF-8", text)
		}
	})
}

// What is set as a path, a query or a fragment never changes the host.
func FuzzParts(f *testing.F) {
	f.Add("https://u:p@пример.рф:81/a/../b?c#d", "//b.example/")
	f.Add("http://[::1]", "@")
	f.Fuzz(func(t *testing.T, text, value string) {
		for _, part := range Parts {
			u, err := Parse(text, nil)
			if err != nil || part.Set == nil {
				continue
			}
			origin := Origin(u)
			part.Set(u, value)
			if strings.Contains("pathname search hash", part.Name) && Origin(u) != origin {
				t.Errorf("%s = %q turns %s into %v", part.Name, value, text, u)
			}
		}
	})
}
