package vm

import (
	"reflect"
	"slices"

	"github.com/dop251/goja"
)

// Of one call's rejections, keptRejections are kept while they may still be
// handled, and shownRejections are explained; the log would not show more.
const keptRejections, shownRejections = 4096, 64

var promiseType = reflect.TypeFor[*goja.Promise]()

func asPromise(v goja.Value) *goja.Promise {
	if object, ok := v.(*goja.Object); ok && object.ExportType() == promiseType {
		return object.Export().(*goja.Promise)
	}
	return nil
}

type rejection struct {
	promise *goja.Promise
	origin  Origin
}

func (s *Script) trackRejection(p *goja.Promise, op goja.PromiseRejectionOperation) {
	if tx := s.origin.Transaction; tx != nil {
		tx.trackRejection(p, op)
	}
	switch {
	case op == goja.PromiseRejectionHandle:
		s.rejections = slices.DeleteFunc(s.rejections, func(r rejection) bool { return r.promise == p })
	case len(s.rejections) < keptRejections:
		s.rejections = append(s.rejections, rejection{p, s.origin})
	}
}

// reportRejections logs those that nothing caught by the end of the outermost call.
func (s *Script) reportRejections(fallback Place) {
	if s.depth > 0 || len(s.rejections) == 0 {
		return
	}
	unhandled := s.rejections[:min(len(s.rejections), shownRejections)]
	s.rejections = nil
	for _, r := range unhandled {
		fault := s.explainThrown(r.promise.Result(), fallback)
		fault.Message = "unhandled rejection: " + fault.Message
		s.report(r.origin, fault)
	}
}

// await calls then, inside the runtime, once the promise has settled. A
// rejection counts as handled.
func (s *Script) await(origin Origin, promise goja.Value, source Place, then func(goja.Value, *Fault)) {
	s.Call(origin, s.Native(func() goja.Value {
		return s.Realm.Then(promise,
			s.job(func(value goja.Value) { then(value, nil) }),
			s.job(func(reason goja.Value) { then(nil, s.explainThrown(reason, source)) }))
	}))
}

// Microtask runs fn when the running code has returned.
func (s *Script) Microtask(fn Func) {
	promise, resolve, _ := s.Runtime.NewPromise()
	origin := s.origin
	s.Realm.Then(s.Runtime.ToValue(promise), s.job(func(goja.Value) { s.Call(origin, fn) }), goja.Undefined())
	if err := resolve(nil); err != nil {
		panic(err)
	}
}
