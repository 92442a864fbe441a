package services

import (
	"errors"

	"github.com/dop251/goja"

	"knight/internal/service/storage"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// storageCall is the promise of a call to the database.
type storageCall struct {
	bind.IOCall
	// within is the transaction whose function led to the call, or nil.
	within *vm.Transaction
}

// newStorageCall tells the storage who makes the next call, so the call itself must
// follow at once.
func newStorageCall(s *vm.Script, name string) *storageCall {
	c := &storageCall{bind.NewIOCall(s, name), s.Origin().Transaction}
	s.Services.Storage.Attribute(c.Caller())
	return c
}

// settle rejects the promise with err. If err is nil, it resolves to what value
// returns, which may also fail.
func (c *storageCall) settle(err error, value func() (goja.Value, error)) {
	c.WarnIfEnded(c.Name, err)
	if storage.IsOutage(err) {
		c.Script.NoteCause(vm.Outage)
	}
	if tx := c.within; tx != nil && tx.Returned {
		tx.Resumed = true
		defer func() { tx.Resumed = false }()
	}
	c.Settle(func() (goja.Value, bool) {
		if errors.Is(err, storage.ErrSpooled) {
			return c.spooledResult()
		}
		result := goja.Undefined()
		if err == nil && value != nil {
			thrown := c.Script.Runtime.Try(func() { result, err = value() })
			if thrown != nil {
				return thrown.Value(), false
			}
		}
		if err != nil {
			return c.failure(err), false
		}
		return result, true
	})
}

func (c *storageCall) failure(err error) goja.Value {
	if own, ok := errors.AsType[thrownByBody](err); ok {
		return own.value
	}
	code := storage.CodeOf(err)
	if errors.Is(err, errStopped) {
		code = storage.Aborted
	} else if code == "" {
		code = storage.Format
	}
	return c.ErrorOf(err, code)
}

// thrownByBody carries what a transaction's function threw to its caller.
type thrownByBody struct{ value goja.Value }

func (thrownByBody) Error() string { return "its function threw" }

var errStopped = errors.New("the transaction was rolled back, because its function was stopped")

// transactionCall is a storageCall that runs a script's function inside a transaction.
// If the script is unloaded first, the transaction is rolled back.
type transactionCall struct {
	*storageCall
	origin vm.Origin
	body   vm.Func
	cancel func()
	owned  vm.Handle
	result goja.Value
}

func newTransactionCall(s *vm.Script, name string, body vm.Func) *transactionCall {
	c := &transactionCall{storageCall: newStorageCall(s, name), origin: s.Origin(), body: body}
	c.owned = s.Own(c)
	return c
}

// run calls the script's function, and then commit with its result. Either may throw.
func (c *transactionCall) run(tx *storage.Tx, argument func() goja.Value, commit func(result goja.Value)) {
	s, origin := c.Script, c.origin
	origin.Transaction = &vm.Transaction{Tx: tx}
	tx.Watch(origin.Transaction.Leftovers)
	s.Answer(origin, s.Native(func() goja.Value { return c.body.Invoke(argument()) }), nil, func(result goja.Value) {
		// An attempt that was rolled back may finish after the next attempt has finished.
		if tx.Open() {
			c.result, origin.Transaction.Returned = result, true
			commit(result)
		}
	}, func(thrown goja.Value) bool {
		if thrown == nil {
			tx.Rollback(errStopped)
		} else {
			tx.Rollback(thrownByBody{thrown})
		}
		return thrown != nil
	})
}

func (c *transactionCall) done(err error) {
	c.owned.Remove()
	c.settle(err, func() (goja.Value, error) { return c.result, nil })
}

func (*transactionCall) Enabled() bool   { return true }
func (*transactionCall) SetEnabled(bool) {}

func (c *transactionCall) Remove() bool {
	c.cancel()
	return true
}
