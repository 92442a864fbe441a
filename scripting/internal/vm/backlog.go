package vm

import "fmt"

// maxUnsettled slow calls may wait in one version. Each queue has a lower
// limit, but a call that it refuses also waits, for its rejection. At some
// 5 KB each, they fit into the default script.memory.
const maxUnsettled = 60_000

// callChain counts the slow calls that one handler has caused, over any number of awaits.
type callChain struct {
	unsettled int
	// runaway is set from when the chain reaches the limit until all its calls
	// have settled. This ends a chain that makes two calls for each result, which
	// would otherwise keep the queues full for ever.
	runaway bool
}

// admitIO counts a slow call of the running code, or throws.
func (s *Script) admitIO() {
	if s.origin.chain == nil {
		s.origin.chain = &callChain{}
	}
	chain := s.origin.chain
	if chain.runaway || s.unsettled >= maxUnsettled {
		chain.runaway = chain.unsettled > 0
		thrown := s.Realm.NewError(fmt.Sprintf("%d calls were waiting for their results, which is the limit; await each before making more", maxUnsettled))
		Define(thrown, "code", s.Runtime.ToValue("queue_full"))
		panic(thrown)
	}
	chain.unsettled++
	s.unsettled++
}

func (s *Script) releaseIO(chain *callChain) {
	s.unsettled--
	chain.unsettled--
	if chain.unsettled == 0 {
		chain.runaway = false
	}
}
