package services

import (
	"github.com/dop251/goja"

	"knight/internal/service/storage"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

// DBQuery runs one statement, written as a tagged template, and resolves to its
// rows. Each `${value}` is sent beside the SQL, and never becomes part of it.
//
//	const richerThan = (money) => DB.query`select name from accounts where money > ${money}`;
//
//knight:func storage name=DB.query
//knight:ts generic <Row = Record<string, any>>
//knight:ts values SqlArgument[]
//knight:ts return Promise<Row[]>
func DBQuery(s *vm.Script, sql template, values ...goja.Value) goja.Value {
	return sql.submit(values, bind.StorageSession(s).Query, sqlRows)
}

// DBOne is `DB.query` for the first row, or `null` if there is none.
//
//knight:func storage name=DB.one
//knight:ts generic <Row = Record<string, any>>
//knight:ts values SqlArgument[]
//knight:ts return Promise<Row | null>
func DBOne(s *vm.Script, sql template, values ...goja.Value) goja.Value {
	return sql.submit(values, bind.StorageSession(s).One, sqlFirstRow)
}

// DBExec is `DB.query` for a statement's effect. `changes` counts the rows that
// it inserted, updated or deleted.
//
//knight:func storage name=DB.exec
//knight:ts values SqlArgument[]
//knight:ts return Promise<{ changes: number }>
func DBExec(s *vm.Script, sql template, values ...goja.Value) goja.Value {
	return sql.submit(values, bind.StorageSession(s).Exec, sqlChanges)
}

// DBDialect tells which database is in use.
//
//knight:func storage name=DB.dialect
//knight:ts return "sqlite" | "postgres"
func DBDialect(s *vm.Script) string { return s.Services.Storage.Dialect() }

// DBTransaction runs a function as if nothing else used the database, commits,
// and resolves to the function's result. A throw, a failed statement, a
// forgotten `await`, a reload or `storage.timeout` rolls it back. Calls of
// `Store` and `DB` inside it are part of it. On PostgreSQL it runs again if
// another server got in its way, so change the game only once it has resolved.
//
//knight:func storage name=DB.transaction
//knight:ts generic <T>
//knight:ts body (tx: DBTransaction) => T | Promise<T>
//knight:ts return Promise<T>
func DBTransaction(s *vm.Script, body vm.Func) goja.Value {
	call := newTransactionCall(s, "DB.transaction", body)
	call.cancel = bind.StorageSession(s).Transact(func(tx *storage.Tx) {
		call.run(tx, func() goja.Value { return ValueTransaction(s, &Transaction{tx: tx}) }, func(goja.Value) { tx.Commit() })
	}, call.done)
	return call.Promise
}

// Transaction is what the function of `DB.transaction` gets.
//
//knight:class storage name=DBTransaction
type Transaction struct {
	bind.Instance
	tx *storage.Tx
}

// session is that of the transaction, or of one inside it, for which it would wait in vain.
func (t *Transaction) session() *storage.Session {
	own := t.tx.Direct()
	if running := t.Script.Origin().Transaction; running != nil && running.Current().Within(t.tx) {
		return running.Current()
	}
	return own
}

// Query is `DB.query` in the transaction.
//
//knight:method
//knight:ts generic <Row = Record<string, any>>
//knight:ts values SqlArgument[]
//knight:ts return Promise<Row[]>
func (t *Transaction) Query(sql template, values ...goja.Value) goja.Value {
	return sql.submit(values, t.session().Query, sqlRows)
}

// One is `DB.one` in the transaction.
//
//knight:method
//knight:ts generic <Row = Record<string, any>>
//knight:ts values SqlArgument[]
//knight:ts return Promise<Row | null>
func (t *Transaction) One(sql template, values ...goja.Value) goja.Value {
	return sql.submit(values, t.session().One, sqlFirstRow)
}

// Exec is `DB.exec` in the transaction.
//
//knight:method
//knight:ts values SqlArgument[]
//knight:ts return Promise<{ changes: number }>
func (t *Transaction) Exec(sql template, values ...goja.Value) goja.Value {
	return sql.submit(values, t.session().Exec, sqlChanges)
}
