// Package logging prints the server's log. Much of what is logged comes from
// players, so no text can start a line of its own or control the terminal.
package logging

import (
	"bytes"
	"context"
	"io"
	"log/slog"
	"os"
	"sync"

	"github.com/lmittmann/tint"
	"golang.org/x/term"
)

const detailKey = "detail"

// Detail holds text of several lines, such as a source excerpt or a stack. It
// is printed indented below the line of the call that it is passed to.
func Detail(text string) slog.Attr { return slog.String(detailKey, text) }

// Format is how entries are written.
type Format string

// The formats.
const (
	Text Format = "text"
	JSON Format = "json"
)

// New returns a logger that writes to w in this format.
func (f Format) New(w io.Writer, level slog.Level) *slog.Logger {
	if f == JSON {
		return newJSON(w, level)
	}
	return New(w, level)
}

// New returns a logger that writes to w, in colour if w is a terminal and
// NO_COLOR is not set.
func New(w io.Writer, level slog.Level) *slog.Logger {
	return newLogger(w, level, wantsColor(w))
}

func wantsColor(w io.Writer) bool {
	if spool, ok := w.(*Spool); ok {
		w = spool.w
	}
	if screen, ok := w.(interface{ File() *os.File }); ok {
		w = screen.File()
	}
	f, ok := w.(*os.File)
	return ok && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" &&
		term.IsTerminal(int(f.Fd())) && enableColor(f)
}

func newLogger(w io.Writer, level slog.Level, color bool) *slog.Logger {
	out := &output{w: w}
	return slog.New(handler{out: out, Handler: tint.NewTextHandler(&out.entry, &tint.Options{
		Level:      level,
		NoColor:    !color,
		TimeFormat: "2006-01-02 15:04:05.000",
	})})
}

// An output collects a line and its detail, so that they are written at once.
type output struct {
	mu    sync.Mutex
	entry bytes.Buffer
	w     io.Writer
}

// A handler cleans all text before tint gets it, because tint lets escape
// sequences through on purpose.
type handler struct {
	slog.Handler
	out *output
}

func (h handler) Handle(ctx context.Context, r slog.Record) error {
	line := slog.NewRecord(r.Time, r.Level, clean(r.Message), r.PC)
	var detail string
	for a := range r.Attrs {
		if a.Key == detailKey {
			detail += indent(a.Value.Resolve().String())
		} else {
			line.AddAttrs(cleanAttr(a))
		}
	}

	h.out.mu.Lock()
	defer h.out.mu.Unlock()
	h.out.entry.Reset()
	if err := h.Handler.Handle(ctx, line); err != nil {
		return err
	}
	h.out.entry.WriteString(detail)
	_, err := h.out.w.Write(h.out.entry.Bytes())
	return err
}

func (h handler) WithAttrs(attrs []slog.Attr) slog.Handler {
	return handler{h.Handler.WithAttrs(cleanAttrs(attrs)), h.out}
}

func (h handler) WithGroup(name string) slog.Handler {
	return handler{h.Handler.WithGroup(clean(name)), h.out}
}
