package vm

import (
	"slices"

	"github.com/dop251/goja"

	"knight/internal/service/storage"
)

// Transaction follows the code that a transaction's function has started, to
// find a forgotten await before the commit.
type Transaction struct {
	*storage.Tx
	// Returned is set once the function has its result. Resumed is set while
	// code that it did not await gets an answer of the database after that.
	Returned, Resumed bool

	// waiting counts the code that waits for a promise, and halfway the part of it
	// that began to wait while Resumed was set.
	waiting, halfway int
	rejected         []*goja.Promise
}

// Leftovers says what has become of the code that the function did not await.
func (t *Transaction) Leftovers() storage.Leftovers {
	return storage.Leftovers{Threw: len(t.rejected) > 0, Halfway: t.halfway > 0, Waiting: t.waiting > 0}
}

// transactionWait is an await or a then in a transaction.
type transactionWait struct {
	origin  Origin
	halfway bool
}

// beginWait returns what [originTracker.Resumed] gets when the wait is over.
func (t *Transaction) beginWait(s *Script) any {
	// goja reports no end for a catch whose promise is fulfilled.
	if top := s.Runtime.CaptureCallStack(1, nil); len(top) > 0 && top[0].FuncName() == "catch" {
		return s.origin
	}
	t.waiting++
	if t.Resumed {
		t.halfway++
	}
	return transactionWait{s.origin, t.Resumed}
}

func (w transactionWait) end() {
	t := w.origin.Transaction
	t.waiting--
	if w.halfway {
		t.halfway--
	}
}

func (t *Transaction) trackRejection(p *goja.Promise, op goja.PromiseRejectionOperation) {
	if op == goja.PromiseRejectionHandle {
		t.rejected = slices.DeleteFunc(t.rejected, func(other *goja.Promise) bool { return other == p })
	} else if len(t.rejected) < keptRejections {
		t.rejected = append(t.rejected, p)
	}
}
