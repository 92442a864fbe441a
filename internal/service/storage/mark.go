package storage

import (
	"fmt"
	"strconv"
	"time"
)

// A mark is a row of knight_meta with the serial of the last write that one run
// of a server has committed. It changes in the same transaction as that write.
// So it tells whether a write was made whose answer was lost, or that is also in a spool.
type mark struct {
	// writer names the run, in letters and digits.
	writer string
	// verify says that some of the writes may have been made already.
	verify bool
}

func markName(writer string) string { return "'writer " + writer + "'" }

// markFor returns nil for jobs that need no mark.
func (s *Storage) markFor(jobs []*job) *mark {
	needed := false
	for _, j := range jobs {
		needed = needed || j.spooled || s.Shared() && j.plain() && j.statement != nil
	}
	if !needed {
		return nil
	}
	s.marked = true
	// Another server in the same folder may apply the spool while this one is stopping.
	return &mark{s.writerID, s.maybeWritten || s.stop.spool != nil}
}

// limits is SQL to run after a begin. It makes PostgreSQL name a lock as the cause of a wait,
// and free the locks of a server that froze.
func (d *dialect) limits(timeout time.Duration) string {
	if d.idleLimit == "" {
		return ""
	}
	ms := timeout.Milliseconds()
	return fmt.Sprintf("; set local lock_timeout = %d;"+d.idleLimit, ms*4/5, 2*ms)
}

func setMark(writer string, serial int64) string {
	return fmt.Sprintf("insert into knight_meta values (%s, '%d') on conflict (name) do update set value = excluded.value", markName(writer), serial)
}

// lockMark reads a mark, once any transaction that is changing it has ended.
func (l *link) lockMark(writer string) (serial int64, err error) {
	found := Result{keep: 1}
	err = l.run(&found, "insert into knight_meta values ("+markName(writer)+", '0') on conflict (name) do update set value = knight_meta.value returning value")
	if err != nil {
		return 0, err
	}
	return strconv.ParseInt(fmt.Sprint(found.Rows[0][0]), 10, 64)
}

// horizonAge is how old a connection's horizon may get while it is in use.
const horizonAge = time.Second

// noteHorizon asks PostgreSQL for the horizon, which is the number of its next
// transaction. A row with a lower number was written before this moment.
func (l *link) noteHorizon() {
	if l.dialect != &postgresDialect {
		return
	}
	found := Result{keep: 1}
	err := l.run(&found, "select txid_snapshot_xmax(txid_current_snapshot())")
	if err == nil {
		l.horizon, _ = found.Rows[0][0].(int64)
		l.horizonAt = time.Now()
	}
}
