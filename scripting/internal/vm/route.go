package vm

import (
	"fmt"

	"knight/internal/machine/owner"
	"knight/rpc"
)

// Route holds one version's handlers for one id of a router. It never changes
// the handlers that other scripts or Go code have on that id.
type Route struct {
	routeKey
	rank     int
	handlers owner.Owner
	// plain is the version's latest plain handler, or nil.
	plain *registration
}

type routeKey struct {
	router *rpc.Router
	id     int
}

// Route returns the version's handlers for an id.
func (s *Script) Route(router *rpc.Router, id int) *Route {
	key := routeKey{router, id}
	r := s.routes[key]
	if r == nil {
		r = &Route{routeKey: key, rank: s.Slot.Rank}
		s.routes[key] = r
		s.Running.Add(&r.handlers)
	}
	return r
}

// Chain is [rpc.Router.Chain].
func (r *Route) Chain(fn rpc.Func, options rpc.Options) (Handle, error) {
	options.Rank = r.rank
	added, err := r.router.Chain(r.id, fn, options)
	if err != nil {
		return nil, err
	}
	return register(&r.handlers, added), nil
}

// Plain is [rpc.Router.Plain], but it replaces only the version's own handler.
func (r *Route) Plain(fn rpc.Func, options rpc.Options) (h Handle, replaced *rpc.Handler, err error) {
	if other := r.othersPlain(); other != nil {
		return nil, nil, fmt.Errorf("id %d has a plain handler already, from %s", r.id, other.Options().Source)
	}
	added, replaced, err := r.router.Plain(r.id, fn, options)
	if err != nil {
		return nil, nil, err
	}
	r.RemovePlain()
	r.plain = register(&r.handlers, added)
	return r.plain, replaced, nil
}

// othersPlain returns the id's plain handler, unless it is the version's own.
func (r *Route) othersPlain() *rpc.Handler {
	all := r.router.Handlers(r.id)
	if len(all) == 0 {
		return nil
	}
	last := all[len(all)-1]
	if !last.Plain() || r.plain != nil && r.plain.Handle == last {
		return nil
	}
	return last
}

// RemovePlain removes the version's plain handler, and returns how many it removed.
func (r *Route) RemovePlain() int {
	if r.plain == nil {
		return 0
	}
	removed := r.plain.Remove()
	r.plain = nil
	if !removed {
		return 0
	}
	return 1
}

// Clear removes all the version's handlers, and returns how many it removed.
func (r *Route) Clear() int {
	removed := r.RemovePlain()
	removed += r.handlers.Len()
	r.handlers.Drop()
	return removed
}
