package services

import (
	"fmt"
	"time"

	"github.com/dop251/goja"

	"knight/internal/service/cluster"
	"knight/internal/text/errcode"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/vm"
)

type clusterTopic string

// argClusterTopic reads any text of 1 to 200 bytes. There are no wildcards.
//
//knight:arg ClusterTopic = string
func argClusterTopic(a vm.Arg) clusterTopic {
	topic := a.Text()
	a.Check(cluster.CheckTopic(topic))
	return clusterTopic(topic)
}

type clusterServerID string

// argClusterServerID refuses an empty id, which would otherwise ask any server.
//
//knight:arg string
func argClusterServerID(a vm.Arg) clusterServerID {
	id := a.Text()
	if id == "" {
		a.Expect("the id of a server")
	}
	return clusterServerID(id)
}

// clusterValue is an encoded copy, taken at the call.
type clusterValue struct {
	data     []byte
	tooLarge bool
}

//knight:arg unknown
func argClusterValue(a vm.Arg) clusterValue {
	copied, err := a.Script.Realm.NewCopier(clone.Structured).Copy(a.Value, "it")
	a.Check(err)
	data, err := clone.Encode(copied, cluster.MaxValue)
	return clusterValue{data, err != nil}
}

// buildClusterValue throws if the bytes hold no value.
func buildClusterValue(s *vm.Script, data []byte, from string) goja.Value {
	copied, err := s.Realm.Decode(data)
	if err != nil {
		panic(s.Realm.NewError(fmt.Sprintf("cannot read the value from %s: %v", from, err)))
	}
	return s.Realm.NewBuilder().Build(copied)
}

// withClusterMessage binds a handler's arguments, which are built inside its call because that may throw.
func withClusterMessage(s *vm.Script, handler vm.Func, m cluster.Message) vm.Func {
	bound := s.Native(func() goja.Value {
		return handler.Invoke(buildClusterValue(s, m.Value, m.Server), ValueClusterSender(s, ClusterSender{Server: m.Server, Self: m.Self}))
	})
	bound.Source = handler.Source
	return bound
}

// clusterCall is the promise of one call.
type clusterCall struct{ bind.IOCall }

func newClusterCall(s *vm.Script, name string) *clusterCall {
	return &clusterCall{bind.NewIOCall(s, name)}
}

func (c *clusterCall) fail(why *cluster.Error) {
	c.Reject(func() goja.Value { return c.ErrorOf(why, errcode.Code(why.Code)) })
}

// encoded returns the encoded value, which is undefined if none was given. If the value
// is too large, it fails the call.
func (c *clusterCall) encoded(value bind.Optional[clusterValue]) (data []byte, ok bool) {
	v := value.Value
	if !value.Given {
		v = argClusterValue(vm.Arg{Script: c.Script, Value: goja.Undefined()})
	}
	if v.tooLarge {
		c.Script.World.Background.After(time.Millisecond, func() { c.fail(cluster.ErrTooLarge) })
	}
	return v.data, !v.tooLarge
}

func (c *clusterCall) resolveEncoded(data []byte) {
	s := c.Script
	value, ok := s.Call(vm.During(c.Name), s.Native(func() goja.Value { return buildClusterValue(s, data, "another server") }))
	if !ok {
		c.fail(&cluster.Error{Code: cluster.BadValue, Message: "the answer cannot be read; the log says why"})
		return
	}
	c.Resolve(func() goja.Value { return value })
}
