package vm

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dop251/goja"

	"knight/scripting/internal/bundle"
	"knight/scripting/internal/inspect"
)

const maxFrames = 10

// Fault is an error of a gamemode, as its author needs to see it.
type Fault struct {
	Position bundle.Position
	Message  string
	// Trace is the source line with a caret, then the stack.
	Trace   string
	warning bool
}

func (f *Fault) Error() string {
	if f.Position.File == "" {
		return f.Message
	}
	return f.Position.String() + ": " + f.Message
}

// TraceOf returns the source line and stack that a fault or a build error
// carries, or "" for any other error.
func TraceOf(err error) string {
	var (
		source *bundle.Error
		fault  *Fault
	)
	switch {
	case errors.As(err, &source):
		return source.Excerpt
	case errors.As(err, &fault):
		return fault.Trace
	}
	return ""
}

// unwinding reports whether err is an interrupt that will end an outer call
// too, which then reports it.
func (s *Script) unwinding(err error) bool {
	var interrupt *goja.InterruptedError
	return s.depth > 0 && errors.As(err, &interrupt)
}

// explain turns the failure of a call into a fault.
func (s *Script) explain(err error, fallback Place) *Fault {
	var (
		interrupt *goja.InterruptedError
		overflow  *goja.StackOverflowError
		thrown    *goja.Exception
	)
	switch {
	case errors.As(err, &interrupt):
		// goja holds on to what the stopped call had on its stack until another has ended.
		_ = s.try(func() {})
		message := fmt.Sprint(interrupt.Value())
		if interrupt.Value() == overrun(s.World.Config.Script.Timeout) {
			message += " (script.timeout)"
		}
		return s.locate(message, interrupt.Stack(), fallback)
	case errors.As(err, &overflow):
		return s.locate(fmt.Sprintf("too much recursion: calls went %d deep", maxCallDepth), overflow.Stack(), fallback)
	case errors.As(err, &thrown):
		return s.locate(s.describe(thrown.Value()), thrown.Stack(), fallback)
	}
	return s.locate(err.Error(), nil, fallback)
}

// explainThrown is explain for the reason of a rejection. Throwing it again is
// how goja gives up the stack of an Error.
func (s *Script) explainThrown(reason goja.Value, fallback Place) *Fault {
	fault := s.explain(s.try(func() { panic(reason) }), fallback)
	if _, isObject := reason.(*goja.Object); !isObject {
		fault.Message += " (throw an Error to see its line)"
	}
	return fault
}

func (s *Script) describe(thrown goja.Value) string {
	text := "an error that cannot be printed"
	_ = s.try(func() { // the first error matters more
		text = inspect.Thrown(s.Realm, thrown)
		text += s.hint(text)
	})
	return text
}

func (s *Script) locate(message string, stack []goja.StackFrame, fallback Place) *Fault {
	fault := &Fault{Position: fallback.Position(), Message: message}
	var lines []string
	for _, frame := range stack {
		at, ok := s.bundle.Locate(frame)
		if !ok {
			continue
		}
		if lines == nil {
			fault.Position = at
		}
		if len(lines) == maxFrames {
			lines = append(lines, "...")
			break
		}
		if name := s.bundle.FuncName(frame); name != "" && name != "<anonymous>" {
			lines = append(lines, fmt.Sprintf("at %s (%v)", name, at))
		} else {
			lines = append(lines, fmt.Sprintf("at %v", at))
		}
	}
	excerpt := s.bundle.Excerpt(fault.Position)
	fault.Message = explainOutput(fault.Message, excerpt)
	fault.Trace = strings.Trim(excerpt+"\n"+strings.Join(lines, "\n"), "\n")
	return fault
}
