package services

import (
	"time"

	"github.com/dop251/goja"

	"knight/internal/service"
	"knight/internal/service/cluster"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/inspect"
	"knight/scripting/internal/vm"
)

// ClusterID returns this server's `cluster.id`.
//
//knight:func cluster name=Cluster.id
func ClusterID(svc *service.Services) string { return svc.Cluster.ID() }

// ClusterSender says where a message or a request came from.
//
//knight:record cluster
type ClusterSender struct {
	// Server is its id.
	Server string
	// Self is true if that is this server.
	Self bool
}

// ClusterPublish sends a copy of a value to the topic's subscribers on every
// server, this one included. It resolves once NATS has the message, which does
// not say that anyone got it.
//
//	await Cluster.publish("chat", { name: "Ann", text: "Hello" });
//
//knight:func cluster name=Cluster.publish
//knight:ts return Promise<void>
func ClusterPublish(s *vm.Script, topic clusterTopic, value bind.Optional[clusterValue]) goja.Value {
	call := newClusterCall(s, "Cluster.publish")
	if data, ok := call.accept(value); ok {
		s.Services.Cluster.Publish(&s.Slot.Declared, string(topic), data, func() { call.Resolve(goja.Undefined) }, call.fail)
	}
	return call.Promise
}

// ClusterSubscribe has a handler hear what any server publishes on a topic.
// Each handler gets a copy of its own.
//
//knight:func cluster name=Cluster.subscribe
//knight:ts generic <T = any>
//knight:ts handler (value: T, from: ClusterSender) => unknown
func ClusterSubscribe(s *vm.Script, topic clusterTopic, handler vm.Func) *bind.Handle {
	return bind.Register(s, s.Services.Cluster.Subscribe(string(topic), func(m cluster.Message) {
		s.Call(vm.During("Cluster.subscribe"), withClusterMessage(s, handler, m))
	}))
}

// ClusterRequestOptions say whom a request asks, and for how long.
//
//knight:options cluster
type ClusterRequestOptions struct {
	// Server is the id of the one to ask. Without it, those that handle the topic take turns.
	Server bind.Optional[clusterServerID]
	// TimeoutMs is how long to wait for the answer.
	TimeoutMs int `js:"timeout_ms" default:"5000" range:"1..600000"`
}

// ClusterRequest asks one server, once, and resolves to a copy of what its
// `Cluster.handle` returns. After the codes `timeout`, `server_gone`, `reloaded`
// and `unavailable`, the handler may or may not have run.
//
//knight:func cluster name=Cluster.request
//knight:ts generic <T = any>
//knight:ts return Promise<T>
func ClusterRequest(s *vm.Script, topic clusterTopic, value bind.Optional[clusterValue], options ClusterRequestOptions) goja.Value {
	call := newClusterCall(s, "Cluster.request")
	bind.WarnInTransaction(s, call.Name)
	if data, ok := call.accept(value); ok {
		s.Services.Cluster.Request(&s.Slot.Declared, cluster.Ask{
			Topic: string(topic), Value: data,
			Server: string(options.Server.Value), Timeout: time.Duration(options.TimeoutMs) * time.Millisecond,
		}, call.resolveEncoded, call.fail)
	}
	return call.Promise
}

// ClusterHandle sets this server's one handler of the requests on a topic. What
// it returns, or its promise resolves to, is the answer. A throw is logged
// here, and rejects the request with its message and the code `handler_failed`.
//
//	Cluster.handle("count", () => GetPlayers().length);
//
//knight:func cluster name=Cluster.handle
//knight:ts generic <T = any>
//knight:ts handler (value: T, from: ClusterSender) => unknown
func ClusterHandle(s *vm.Script, topic clusterTopic, handler vm.Func) (*bind.Handle, error) {
	h, err := s.Services.Cluster.Handle(&s.Slot.Declared, string(topic), handler.Source.String(), func(r *cluster.Request) {
		serveClusterRequest(s, handler, r)
	})
	if err != nil {
		return nil, err
	}
	return bind.Register(s, h), nil
}

func serveClusterRequest(s *vm.Script, handler vm.Func, r *cluster.Request) {
	origin := vm.During("Cluster.handle")
	s.Answer(origin, withClusterMessage(s, handler, r.Message), nil, func(result goja.Value) {
		value := argClusterValue(vm.Arg{Script: s, Value: result, Func: origin.Event, Name: "the handler's result"})
		if value.tooLarge {
			r.Fail(cluster.TooLarge, cluster.ErrTooLarge.Message)
		} else {
			r.Answer(value.data)
		}
	}, func(thrown goja.Value) bool {
		text := "its handler was stopped"
		if thrown != nil {
			s.Call(origin, s.Native(func() goja.Value {
				text = inspect.Thrown(s.Realm, thrown)
				return goja.Undefined()
			}))
		}
		r.Fail(cluster.HandlerFailed, text)
		return false
	})
}

// ClusterServer is a live server, as it last described itself.
//
//knight:record cluster
type ClusterServer struct {
	// ID is its `cluster.id`.
	ID string `js:"id"`
	// Name is what the server browser shows.
	Name string
	// Players is how many are connected.
	Players int
	// MaxPlayers is how many can be.
	MaxPlayers int `js:"max_players"`
	// Self is true for this server.
	Self bool
}

// ClusterServers resolves to the live servers in the order of their ids, this
// one included. One that dies is listed until its `cluster.expiry` has passed.
//
//knight:func cluster name=Cluster.servers
//knight:ts return Promise<ClusterServer[]>
func ClusterServers(s *vm.Script) goja.Value {
	call := newClusterCall(s, "Cluster.servers")
	s.Services.Cluster.Servers(&s.Slot.Declared, func(list []cluster.Server) {
		call.Resolve(func() goja.Value {
			return bind.ArrayOf(func(s *vm.Script, one cluster.Server) goja.Value { return ValueClusterServer(s, ClusterServer(one)) })(s, list)
		})
	}, call.fail)
	return call.Promise
}

// ClusterPlayer is where a player was found.
//
//knight:record cluster
type ClusterPlayer struct {
	// Server is the id of his server.
	Server string
	// Self is true if that is this server.
	Self bool
	// Name is spelt as he spells it.
	Name string
	// ID is his player id there, or `null` while that server holds his join.
	ID goja.Value `js:"id" ts:"PlayerId | null"`
}

// ClusterFindOptions say where to look.
//
//knight:options cluster
type ClusterFindOptions struct {
	// Elsewhere leaves this server out.
	Elsewhere bool `default:"false"`
}

// ClusterFindPlayer looks for a name, in any case, here and then on every other
// server. It resolves to `null` once each has denied it or has expired. A join
// that another server holds counts, and one that this server holds does not.
//
//knight:func cluster name=Cluster.findPlayer
//knight:ts return Promise<ClusterPlayer | null>
func ClusterFindPlayer(s *vm.Script, name string, options ClusterFindOptions) goja.Value {
	call := newClusterCall(s, "Cluster.findPlayer")
	bind.WarnInTransaction(s, call.Name)
	s.Services.Cluster.Find(&s.Slot.Declared, name, options.Elsewhere, func(at *cluster.Sighting) {
		call.Resolve(func() goja.Value {
			if at == nil {
				return goja.Null()
			}
			found := ClusterPlayer{Server: at.Server, Self: at.Self, Name: at.Name, ID: goja.Null()}
			if at.ID != cluster.Joining {
				found.ID = bind.ValueInt(s, int(at.ID))
			}
			return ValueClusterPlayer(s, found)
		})
	}, call.fail)
	return call.Promise
}
