package bundle

import (
	"encoding/json"
	"strings"

	"github.com/dop251/goja/file"
	"github.com/go-sourcemap/sourcemap"
)

// adaptSourceMap rewrites esbuild's source map for goja, which then puts the
// right files, lines and columns into every stack by itself.
func adaptSourceMap(raw []byte, rename func(source string) string) ([]byte, error) {
	var m struct {
		Version  int      `json:"version"`
		Sources  []string `json:"sources"`
		Mappings string   `json:"mappings"`
	}
	if err := json.Unmarshal(raw, &m); err != nil {
		return nil, err
	}
	for i, source := range m.Sources {
		m.Sources[i] = rename(source)
	}
	// goja finds nothing past the last mapping, so repeat that on the next line.
	m.Mappings = countFromOne(strings.TrimRight(m.Mappings, ";")) + ";AAAA"
	return json.Marshal(m)
}

// countFromOne adds one to every column: goja counts from one, source maps
// from zero. Columns are stored as differences, so only the first generated
// column of each line and the very first source column change.
func countFromOne(mappings string) string {
	out := make([]byte, 0, len(mappings)+len(mappings)/64)
	first := true
	for line := range strings.SplitSeq(mappings, ";") {
		if line != "" {
			out, line = copyNumber(out, line, 1)
			if first {
				out, line = copyNumber(out, line, 0) // source
				out, line = copyNumber(out, line, 0) // line
				out, line = copyNumber(out, line, 1)
				first = false
			}
		}
		out = append(append(out, line...), ';')
	}
	return string(out[:len(out)-1])
}

// copyNumber moves one non-negative base-64 VLQ from in to out, increased by add.
func copyNumber(out []byte, in string, add int) ([]byte, string) {
	const (
		digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"
		more   = 32
	)
	n := add << 1 // the lowest bit is the sign
	for shift, digit := 0, more; digit&more != 0; shift += 5 {
		digit, in = strings.IndexByte(digits, in[0]), in[1:]
		n += (digit % more) << shift
	}
	for ; n >= more; n /= more {
		out = append(out, digits[n%more|more])
	}
	return append(out, digits[n]), in
}

// nameInStacks returns how goja spells a source of the map.
func nameInStacks(source string) string {
	if url := file.ResolveSourcemapURL(programName, source); url != nil {
		return url.String()
	}
	return source
}

// attachSourceMap makes f report source positions even if parsing it stopped early.
func attachSourceMap(f *file.File, sourceMap []byte) {
	if consumer, err := sourcemap.Parse(programName, sourceMap); err == nil {
		f.SetSourceMap(consumer)
	}
}
