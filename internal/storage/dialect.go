package storage

// dialect is what differs in the SQL that Knight itself writes.
type dialect struct {
	name        string
	placeholder func(n int) string
	// hasMeta counts the tables named knight_meta.
	hasMeta            string
	keyType, bytesType string
	// begin has row locks wait, and beginSerial behaves as if it ran alone.
	// beginSchema keeps out any other server that would change the tables.
	begin, beginSerial, beginSchema string
	// idleLimit, with milliseconds, frees the locks of a server that froze.
	idleLimit string
	// lockKey reads a key's value, and keeps others from the key until the commit.
	lockKey string
	// groupsSQL says that statements may share a commit, which on a shared
	// database would make servers deadlock.
	groupsSQL bool
}
