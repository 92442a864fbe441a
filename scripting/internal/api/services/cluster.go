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

// ClusterSender is the server that sent a message or a request.
//
//knight:record cluster
type ClusterSender struct {
	// Server is the id of the sending server.
	Server string
	// Self is true if this server sent it.
	Self bool
}

// ClusterPublish sends a copy of a value to the topic's subscribers on every server,
// including this one. It resolves once NATS has the message. That does not prove that
// a subscriber got it.
//
//	await Cluster.publish("chat", { name: "Ann", text: "Hello" });
//
//knight:func cluster name=Cluster.publish
//knight:ts return Promise<void>
func ClusterPublish(s *vm.Script, topic clusterTopic, value bind.Optional[clusterValue]) goja.Value {
	call := newClusterCall(s, "Cluster.publish")
	data, ok := call.encoded(value)
	if ok {
		s.Services.Cluster.Publish(&s.Slot.Declared, string(topic), data, func() { call.Resolve(goja.Undefined) }, call.fail)
	}
	return call.Promise
}

// ClusterSubscribe runs a handler for each value that any server publishes on a topic.
// Each handler gets its own copy.
//
//knight:func cluster name=Cluster.subscribe
//knight:ts generic <T = any>
//knight:ts handler (value: T, from: ClusterSender) => unknown
func ClusterSubscribe(s *vm.Script, topic clusterTopic, handler vm.Func) *bind.Handle {
	return bind.Register(s, s.Services.Cluster.Subscribe(string(topic), func(m cluster.Message) {
		s.Call(vm.During("Cluster.subscribe"), withClusterMessage(s, handler, m))
	}))
}

// ClusterRequestOptions are the options of `Cluster.request`.
//
//knight:options cluster
type ClusterRequestOptions struct {
	// Server is the id of the server to ask. Without it, the servers that handle the topic
	// take turns.
	Server bind.Optional[clusterServerID]
	// TimeoutMs is how long to wait for the answer.
	TimeoutMs int `js:"timeout_ms" default:"5000" range:"1..600000"`
}

// ClusterRequest sends a request to one server, and resolves to a copy of what its
// `Cluster.handle` handler returns. The request is never sent twice. If it rejects
// with the code `timeout`, `server_gone`, `reloaded` or `unavailable`, the handler may
// or may not have run.
//
//knight:func cluster name=Cluster.request
//knight:ts generic <T = any>
//knight:ts return Promise<T>
func ClusterRequest(s *vm.Script, topic clusterTopic, value bind.Optional[clusterValue], options ClusterRequestOptions) goja.Value {
	call := newClusterCall(s, "Cluster.request")
	bind.WarnInTransaction(s, call.Name)
	data, ok := call.encoded(value)
	if ok {
		s.Services.Cluster.Request(&s.Slot.Declared, cluster.Ask{
			Topic: string(topic), Value: data,
			Server: string(options.Server.Value), Timeout: time.Duration(options.TimeoutMs) * time.Millisecond,
		}, call.resolveEncoded, call.fail)
	}
	return call.Promise
}

// ClusterHandle sets this server's handler for requests on a topic. A topic has one
// handler. The answer is what the handler returns, or what its promise resolves to. If
// it throws, the error is logged here, and the request rejects with the error's
// message and the code `handler_failed`.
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

// ClusterServer is a running server, as it last described itself.
//
//knight:record cluster
type ClusterServer struct {
	// ID is its `cluster.id`.
	ID string `js:"id"`
	// Name is what the server browser shows.
	Name string
	// Players is the number of connected players.
	Players int
	// MaxPlayers is the number of player slots.
	MaxPlayers int `js:"max_players"`
	// Self is true for this server.
	Self bool
}

// ClusterServers resolves to the running servers, including this one, sorted by id. A
// server that crashes stays listed until its `cluster.expiry` has passed.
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

// ClusterPlayer is a player that `Cluster.findPlayer` found.
//
//knight:record cluster
type ClusterPlayer struct {
	// Server is the id of the player's server.
	Server string
	// Self is true if the player is on this server.
	Self bool
	// Name is the name, in the player's own upper and lower case.
	Name string
	// ID is the player's id on that server, or `null` while their join waits there for
	// `OnPlayerJoining`.
	ID goja.Value `js:"id" ts:"PlayerId | null"`
}

// ClusterFindOptions are the options of `Cluster.findPlayer`.
//
//knight:options cluster
type ClusterFindOptions struct {
	// Elsewhere leaves this server out.
	Elsewhere bool `default:"false"`
}

// ClusterFindPlayer looks for a player by name, first on this server and then on all
// others. Upper and lower case do not matter. It resolves to `null` once every server
// has answered no or has expired. A player who is still joining is found on another
// server, but not on this one.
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
