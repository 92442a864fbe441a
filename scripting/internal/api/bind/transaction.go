package bind

import (
	"knight/internal/service/storage"
	"knight/scripting/internal/vm"
)

// StorageSession is where the running code's calls go. Those made inside a transaction
// join it, since they would otherwise wait for it while it waits for them.
func StorageSession(s *vm.Script) *storage.Session {
	if tx := s.Origin().Transaction; tx != nil {
		return tx.Current()
	}
	return s.Services.Storage.Session
}

// WarnInTransaction is for a call that waits for a player, another machine or a long queue.
func WarnInTransaction(s *vm.Script, name string) {
	if StorageSession(s) != s.Services.Storage.Session {
		s.Warn(name + " is called inside a transaction, and every other write waits while it is awaited; call it before or after")
	}
}
