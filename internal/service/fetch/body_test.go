package fetch

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"io"
	"strings"
	"testing"
)

func pack(kind, text string) string {
	var out bytes.Buffer
	raw, _ := flate.NewWriter(&out, flate.DefaultCompression)
	w := map[string]io.WriteCloser{"gzip": gzip.NewWriter(&out), "zlib": zlib.NewWriter(&out), "raw": raw}[kind]
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return out.String()
}

func TestCompressedBodies(t *testing.T) {
	const text = "hello hello hello"
	gzipped := pack("gzip", text)
	for _, c := range []struct{ name, headers, body, want string }{
		{"zlib", "deflate", pack("zlib", text), text},
		{"zlib and a line end", "deflate", pack("zlib", text) + "\n", text},
		{"raw deflate", "deflate", pack("raw", text), text},
		{"gzip and a zero", "gzip", gzipped + "\x00", text},
		{"gzip and a line end", "x-gzip", gzipped + "\r\n", text},
		{"two members", "gzip", gzipped + gzipped + "\n", text + text},
		{"twice", "gzip, gzip", pack("gzip", gzipped), text},
		{"twice, in two headers", "gzip\ngzip", pack("gzip", gzipped), text},
		{"mixed", "deflate,GZIP", pack("gzip", pack("zlib", text)), text},
		{"no coding at all", "UTF-8", text, text},
		{"no body", "br", "", ""},
		{"cut", "gzip", gzipped[:len(gzipped)-12], "its gzip data is cut short"},
		{"a wrong checksum", "gzip", gzipped[:len(gzipped)-8] + "12345678", "gzip: invalid checksum"},
		{"a huge inner layer", "gzip, gzip", pack("gzip", strings.Repeat(pack("gzip", ""), 9000)), "the response is larger than 1000 bytes (http.max_size)"},
		{"six layers", strings.Repeat("gzip,", 6), gzipped, "the response is compressed more than 5 times"},
	} {
		got, err := readBody(strings.NewReader(c.body), strings.Split(c.headers, "\n"), 1000)
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}
