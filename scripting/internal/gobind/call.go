package gobind

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"time"

	"github.com/dop251/goja"

	"knight/internal/logging"
	"knight/internal/machine"
	"knight/internal/machine/work"
	"knight/internal/text/errcode"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// maxWaiting is how many calls of one function may wait for their turn off the loop.
const maxWaiting = 10_000

const queueFull errcode.Code = "queue_full"

// Installer adds a set of functions to each version of one server's gamemode.
// Its queues outlive the versions, so a reload does not add to what may run at once.
type Installer struct{ bound []*bound }

// bound is a function on one server.
type bound struct {
	*function
	lane     *work.Lane
	panicLog *logging.Limiter
}

// Installer prepares the functions for the server that runs on env.
func (set *Set) Installer(env machine.Env) (installer Installer) {
	if set == nil {
		return installer
	}
	for _, f := range set.functions {
		parallel := cmp.Or(f.Parallel, max(1, runtime.GOMAXPROCS(0)-1))
		installer.bound = append(installer.bound, &bound{f, work.NewLane(env, "calls", parallel, maxWaiting), logging.NewLimiter(0.2, 1)})
	}
	return installer
}

// Install adds the functions to a script that has not started.
func (installer Installer) Install(s *vm.Script) {
	for _, f := range installer.bound {
		vm.Define(s.Runtime.GlobalObject(), f.Name, s.Function(f.Name, f.native(s)))
	}
}

// frame holds the arguments and the outcome of a call.
type frame struct {
	reading
	writing
	// in starts with the context, if there is one, and args is the rest of it.
	in, args []reflect.Value
	result   reflect.Value
	failure  error
	// direct, if set, calls the function without reflection.
	direct func()
}

func (f *function) newFrame() *frame {
	fr := &frame{in: make([]reflect.Value, f.value.Type().NumIn())}
	fr.args = fr.in[len(fr.in)-len(f.params):]
	for i, p := range f.params {
		fr.args[i] = reflect.New(p.goType).Elem()
	}
	return fr
}

func (f *bound) native(s *vm.Script) vm.Native {
	// No script code runs while scalars are read, so such calls cannot overlap, and share a frame.
	var shared *frame
	if !f.async && !slices.ContainsFunc(f.params, func(p param) bool { return !p.scalar }) {
		shared = f.newFrame()
		shared.direct = directCall(f.Fn, shared)
	}
	return func(c goja.FunctionCall) goja.Value {
		fr := shared
		if fr == nil {
			fr = f.newFrame()
		}
		f.readArguments(s, c, fr)
		if f.async {
			return f.start(s, fr)
		}
		f.call(fr)
		value := f.outcome(s, fr)
		if fr.failure != nil {
			f.throw(s, fr.failure)
		}
		return value
	}
}

func (f *function) readArguments(s *vm.Script, c goja.FunctionCall, fr *frame) {
	fr.reading = reading{}
	last := len(f.params) - 1
	for i, p := range f.params {
		a := s.Arg(c, f.Name, i, p.name)
		if f.variadic && i == last {
			var rest []any
			for _, value := range c.Arguments[min(i, len(c.Arguments)):] {
				rest = append(rest, value)
			}
			a.Value = s.Runtime.NewArray(rest...)
		}
		p.read(&fr.reading, a, fr.args[i])
	}
	if len(c.Arguments) > len(f.params) && !f.variadic {
		s.Extra(c, f.Name, len(f.params), false)
	}
}

// panicked is a panic in the Go function. It is the program's fault, not Knight's.
type panicked struct {
	value any
	stack string
}

func (p *panicked) Error() string { return fmt.Sprint("the Go function panicked: ", p.value) }

// returned is a copy of the function's error. The error's own methods are the
// program's code, so they run where a panic is caught.
type returned struct{ text, code string }

func (r *returned) Error() string { return r.text }

// call runs the function, on any goroutine.
func (f *function) call(fr *frame) {
	fr.failure = nil
	defer func() {
		if value := recover(); value != nil {
			fr.failure = &panicked{value, string(debug.Stack())}
		}
	}()
	var out []reflect.Value
	switch {
	case fr.direct != nil:
		fr.direct()
		return
	case f.variadic:
		out = f.value.CallSlice(fr.in)
	default:
		out = f.value.Call(fr.in)
	}
	if f.result != nil {
		fr.result = out[0]
	}
	if f.fails && !out[len(out)-1].IsNil() {
		fr.failure = copyError(out[len(out)-1].Interface().(error))
	}
}

func copyError(err error) error {
	type coded interface {
		error
		Code() string
	}
	if withCode, ok := errors.AsType[coded](err); ok {
		return &returned{err.Error(), withCode.Code()}
	}
	return &returned{text: err.Error()}
}

// outcome converts the result, unless the call has failed. It may fail the call itself.
func (f *function) outcome(s *vm.Script, fr *frame) goja.Value {
	if f.result == nil || fr.failure != nil {
		return goja.Undefined()
	}
	fr.writing = writing{script: s}
	value := f.result.write(&fr.writing, fr.result)
	fr.failure = fr.err
	return value
}

// codeOf returns what a script reads as error.code, or "".
func codeOf(err error) errcode.Code {
	if own, ok := errors.AsType[*returned](err); ok {
		return errcode.Code(own.code)
	}
	return errcode.Of(err)
}

func (f *bound) throw(s *vm.Script, err error) {
	f.logPanic(s, err)
	thrown := s.Realm.NewError(f.Name + ": " + err.Error())
	if code := codeOf(err); code != "" {
		vm.Define(thrown, "code", s.Runtime.ToValue(string(code)))
	}
	panic(thrown)
}

// logPanic logs the Go stack, even if the script catches the error.
func (f *bound) logPanic(s *vm.Script, err error) {
	caught, ok := errors.AsType[*panicked](err)
	if !ok {
		return
	}
	allowed, skipped := f.panicLog.Allow(s.World.Env.Now())
	if allowed {
		s.Slot.Log.Error(f.Name+": "+err.Error(), logging.Skipped(skipped), logging.Detail(caught.stack))
	}
}

// start queues a call off the loop, and returns its promise.
func (f *bound) start(s *vm.Script, fr *frame) goja.Value {
	bind.WarnInTransaction(s, f.Name)
	call, ctx := bind.NewIOCall(s, f.Name), s.Context()
	settle := func() {
		f.logPanic(s, fr.failure)
		call.WarnIfEnded(f.Name, fr.failure)
		call.Settle(func() (goja.Value, bool) {
			value := f.outcome(s, fr)
			if fr.failure != nil {
				return call.ErrorOf(fr.failure, codeOf(fr.failure)), false
			}
			return value, true
		})
	}
	fr.in[0] = reflect.ValueOf(ctx)
	err := f.lane.Go(func() func() {
		if ctx.Err() == nil {
			f.call(fr)
		}
		return settle
	})
	if err != nil {
		fr.failure = queueFull.Errorf("%w", err)
		// The delay slows a loop that tries again at once.
		s.World.Background.After(time.Millisecond, settle)
	}
	return call.Promise
}
