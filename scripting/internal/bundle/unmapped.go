package bundle

import (
	"fmt"
	"math"

	"github.com/go-sourcemap/sourcemap"
)

// Unmapped calls fn, during which goja gives positions in the bundle instead of
// in its sources. No VM may run the bundle meanwhile. The result describes a
// function and a line of the bundle as the source has them.
func (b *Bundle) Unmapped(fn func()) func(function string, line int) string {
	consumer, _ := sourcemap.Parse(programName, b.sourceMap) // it parsed when the bundle was compiled
	b.file.SetSourceMap(nil)
	fn()
	b.file.SetSourceMap(consumer)
	return func(function string, line int) string {
		file, _, line, _, _ := consumer.Source(line, math.MaxInt32)
		text, known := b.texts[file]
		if !known {
			return function
		}
		return fmt.Sprintf("%s (%s:%d)", sourceName(function, text), file, line)
	}
}
