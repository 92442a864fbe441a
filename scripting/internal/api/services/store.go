package services

import (
	"fmt"

	"github.com/dop251/goja"

	"knight/internal/service/storage"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/vm"
)

type (
	storeKey    string
	storePrefix string
	// storeValue is encoded, or nil for none.
	storeValue []byte
)

// argStoreKey reads 1 to 512 bytes of text, without NUL.
//
//knight:arg StoreKey = TextValue
func argStoreKey(a vm.Arg) storeKey {
	key := argStorePrefix(a)
	if key == "" {
		a.Expect("text that is not empty")
	}
	return storeKey(key)
}

//knight:arg TextValue
func argStorePrefix(a vm.Arg) storePrefix {
	prefix := a.Text()
	a.Check(storage.CheckPrefix(prefix))
	return storePrefix(prefix)
}

//knight:arg unknown
func argStoreValue(a vm.Arg) storeValue {
	if !a.Given() {
		a.Expect("a value, or null to delete the key")
	}
	if goja.IsNull(a.Value) {
		return nil
	}
	copied, err := a.Script.Realm.NewCopier(clone.Structured).Copy(a.Value, "it")
	a.Check(err)
	encoded, err := clone.Encode(copied, storage.MaxValue)
	a.Check(err)
	return encoded
}

func decodeStored(s *vm.Script, key string, value []byte) (goja.Value, error) {
	if value == nil {
		return goja.Null(), nil
	}
	copied, err := s.Realm.Decode(value)
	if err != nil {
		return nil, fmt.Errorf("cannot read the value of %q: %w", key, err)
	}
	return s.Realm.NewBuilder().Build(copied), nil
}

// StoreGet resolves to a copy of a key's value, or to `null` if it has none.
//
//knight:func storage name=Store.get
//knight:ts generic <T = any>
//knight:ts return Promise<T | null>
func StoreGet(s *vm.Script, key storeKey) goja.Value {
	call := newStorageCall(s, "Store.get")
	bind.StorageSession(s).Get(string(key), func(value []byte, err error) {
		call.settle(err, func() (goja.Value, error) { return decodeStored(s, string(key), value) })
	})
	return call.Promise
}

// StoreSet saves a copy of a value under a key, and resolves once it is on disk. The
// value can be anything that `structuredClone` can copy. `null` deletes the key.
//
//knight:func storage name=Store.set
//knight:ts return Promise<void>
func StoreSet(s *vm.Script, key storeKey, value storeValue) goja.Value {
	call := newStorageCall(s, "Store.set")
	bind.StorageSession(s).Set(string(key), value, func(err error) { call.settle(err, nil) })
	return call.Promise
}

// StoreDelete removes a key, and resolves to whether it was there.
//
//knight:func storage name=Store.delete
//knight:ts return Promise<boolean>
func StoreDelete(s *vm.Script, key storeKey) goja.Value {
	call := newStorageCall(s, "Store.delete")
	bind.StorageSession(s).Delete(string(key), func(existed bool, err error) {
		call.settle(err, func() (goja.Value, error) { return bind.ValueBool(s, existed), nil })
	})
	return call.Promise
}

// StoreListOptions are the options of `Store.list`.
//
//knight:options storage
type StoreListOptions struct {
	// Limit is the maximum number of entries on the page.
	Limit int `default:"100" range:"1..1000"`
	// After is the `next` of the previous page.
	After storeCursor
}

type storeCursor string

//knight:arg string | null
func argStoreCursor(a vm.Arg) storeCursor {
	if !a.Given() || goja.IsNull(a.Value) {
		return ""
	}
	return storeCursor(argStorePrefix(a))
}

// StoreList resolves to a page of the entries whose keys begin with a prefix,
// sorted by the keys' UTF-8. Its `next` is `null` if no page follows.
//
//knight:func storage name=Store.list
//knight:default prefix=""
//knight:ts generic <T = any>
//knight:ts return Promise<{ entries: { key: string; value: T }[]; next: string | null }>
func StoreList(s *vm.Script, prefix storePrefix, options StoreListOptions) goja.Value {
	call := newStorageCall(s, "Store.list")
	bind.StorageSession(s).List(string(prefix), string(options.After), options.Limit, func(entries []storage.Entry, more bool, err error) {
		call.settle(err, func() (goja.Value, error) { return storePage(s, entries, more) })
	})
	return call.Promise
}

func storePage(s *vm.Script, entries []storage.Entry, more bool) (goja.Value, error) {
	items := make([]any, len(entries))
	for i, entry := range entries {
		value, err := decodeStored(s, entry.Key, entry.Value)
		if err != nil {
			return nil, err
		}
		item := s.Runtime.NewObject()
		vm.Define(item, "key", bind.ValueString(s, entry.Key))
		vm.Define(item, "value", value)
		items[i] = item
	}
	page, next := s.Runtime.NewObject(), goja.Null()
	if more {
		next = bind.ValueString(s, entries[len(entries)-1].Key)
	}
	vm.Define(page, "entries", s.Runtime.NewArray(items...))
	vm.Define(page, "next", next)
	return page, nil
}

// StoreUpdate replaces a key's value with the result of a function, and resolves to
// the new value. No other write of the key can come in between, on any server. The
// function gets the current value, or `null` if there is none. It may return `null` to
// delete the key. If it throws, nothing changes. It may be async, but other writes
// wait for it.
//
//	const visits = await Store.update("visits", (n) => (n ?? 0) + 1);
//
//knight:func storage name=Store.update
//knight:ts generic <T = any>
//knight:ts change (value: NoInfer<T> | null) => NoInfer<T> | Promise<NoInfer<T>>
//knight:ts return Promise<T>
func StoreUpdate(s *vm.Script, key storeKey, change vm.Func) goja.Value {
	const name = "Store.update"
	call := newTransactionCall(s, name, change)
	call.cancel = bind.StorageSession(s).Update(string(key), func(tx *storage.Tx, stored []byte, commit func([]byte)) {
		call.run(tx, func() goja.Value {
			value, err := decodeStored(s, string(key), stored)
			if err != nil {
				panic(call.failure(err))
			}
			return value
		}, func(result goja.Value) {
			commit(argStoreValue(vm.Arg{Script: s, Value: result, Func: name, Name: "what the function returns"}))
		})
	}, call.done)
	return call.Promise
}
