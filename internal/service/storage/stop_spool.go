package storage

import (
	"knight/internal/service/storage/spool"
)

// SpoolFolder is the folder of the spools, in the data folder.
const SpoolFolder = spool.Folder

func (s *Storage) spooledForm(j *job) spool.Write {
	// The server's own transactions are not another's, even those that ended after the call.
	w := spool.Write{Serial: j.serial, Horizon: max(j.horizon, s.ownHorizon)}
	if j.statement == nil {
		w.Key, w.Value, w.Was = j.key, j.value, s.seen.of(j.key)
		return w
	}
	w.SQL = j.statement.SQL
	for _, arg := range j.statement.Args {
		w.Args = append(w.Args, spool.ArgOf(arg))
	}
	return w
}

// lookUpUnseen notes the present values of the keys that the server has not
// seen. It is for SQLite, which can be read while it is locked. It blocks.
func lookUpUnseen(l *link, writes []spool.Write) error {
	defer l.drop()
	for i, w := range writes {
		if w.Key == "" || w.Was != nil {
			continue
		}
		found := Result{keep: 1}
		err := l.open()
		if err == nil {
			err = l.run(&found, selectValue, w.Key)
		}
		if err != nil {
			return err
		}
		writes[i].Was = []spool.Checksum{spool.ChecksumOf(onlyValue(found))}
	}
	return nil
}
