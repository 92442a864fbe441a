package storage

import (
	"runtime"
	"testing"
	"time"
	"weak"

	"knight/internal/service/storage"
)

// A version that has ended would otherwise count against script.memory for as long as a lock lasts.
func TestWaitingCallsDoNotKeepAnEndedVersionInMemory(t *testing.T) {
	s := newPlace(t).start("")
	s.fault(locked, 30*time.Second)
	db, account := s.Services.Storage, new(storage.Account)
	call := func(start func(done func(error))) weak.Pointer[[64]byte] {
		version := new([64]byte)
		db.Attribute(&storage.Caller{Account: account, Awaited: func() bool { return version[0] == 0 }})
		start(func(error) { version[1]++ })
		return weak.Make(version)
	}
	calls := map[string]weak.Pointer[[64]byte]{
		"write under way": call(func(done func(error)) { db.Set("a", []byte{1}, done) }),
		"queued write":    call(func(done func(error)) { db.Set("b", []byte{1}, done) }),
		"read behind it":  call(func(done func(error)) { db.Get("b", func(_ []byte, err error) { done(err) }) }),
		"transaction":     call(func(done func(error)) { db.Transact((*storage.Tx).Commit, done)() }),
	}
	db.Abandon(account)
	s.Machine.Wake()
	s.Net.Run(time.Second)
	runtime.GC()
	for name, version := range calls {
		if version.Value() != nil {
			t.Errorf("the %s keeps it", name)
		}
	}
	s.Net.Run(time.Minute)
	s.is(`[await Store.delete("a"), await Store.delete("b")]`, "[true,true]")
}
