package bind

import (
	"knight/internal/service/storage"
	"knight/scripting/internal/vm"
)

// StorageSession returns the session for the running code's database calls. Calls
// inside a transaction join it, because otherwise they and the transaction would wait
// for each other.
func StorageSession(s *vm.Script) *storage.Session {
	if tx := s.Origin().Transaction; tx != nil {
		return tx.Current()
	}
	return s.Services.Storage.Session
}

// WarnInTransaction warns if a slow function is called inside a transaction. It is for
// functions that wait for a player, another machine or a long queue.
func WarnInTransaction(s *vm.Script, name string) {
	if StorageSession(s) != s.Services.Storage.Session {
		s.Warn(name + " is called inside a transaction, and every other write waits while it is awaited; call it before or after")
	}
}
