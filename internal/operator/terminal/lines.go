package terminal

import (
	"bufio"
	"io"
	"strings"
)

// readLines calls each for every line until the input ends. A line of more
// than limit bytes is handed over cut short, but still longer than limit.
func readLines(input io.Reader, limit int, each func(line string)) {
	const mark = "\uFEFF" // PowerShell starts a pipe with it
	r := bufio.NewReaderSize(input, limit+len(mark+"\r\n")+1)
	for {
		data, more, err := r.ReadLine()
		if err != nil {
			return
		}
		line := strings.TrimPrefix(string(data), mark)
		for more {
			_, more, _ = r.ReadLine() // an error ends the line, and the next read returns it
		}
		each(line)
	}
}
