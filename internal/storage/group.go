package storage

import (
	"maps"
	"slices"
	"strings"
)

// What one commit takes at most.
const (
	groupJobs  = 500
	groupBytes = 4 << 20
)

// groupSize says how many of the waiting jobs share the next commit. They have
// gathered during the last one, so a lone write waits for nobody.
func (s *Session) groupSize() int {
	n, size := 0, 0
	for _, j := range s.queue {
		fits := j.value != nil || j.groups && s.storage.dialect.groupsSQL
		if size += j.size; s.tx != nil || !fits || j.waitsFor > 0 || n == groupJobs || size > groupBytes {
			break
		}
		n++
	}
	return max(n, 1)
}

// runGroup returns the outcome of each job.
func runGroup(l *link, jobs []*job) []error {
	outcomes := make([]error, len(jobs))
	if len(jobs) == 1 {
		outcomes[0] = jobs[0].run(l)
		return outcomes
	}
	undone, err := runTogether(l, jobs)
	for i, j := range jobs {
		// One job's mistake is not the others', so each now runs alone.
		if undone && !isOutage(err) {
			if err = l.open(); err == nil {
				err = j.run(l)
			}
		}
		outcomes[i] = err
	}
	return outcomes
}

// runTogether commits the jobs as one. Undone says that it failed, and that running them again is safe.
func runTogether(l *link, jobs []*job) (undone bool, err error) {
	if !slices.ContainsFunc(jobs, func(j *job) bool { return j.value == nil }) {
		err = setAll(l, jobs)
		return err != nil && CodeOf(err) != Timeout, err
	}
	committing := false
	err = l.atomically(l.dialect.begin, func() error {
		for _, j := range jobs {
			if err := j.run(l); err != nil {
				return err
			}
		}
		committing = true
		return nil
	})
	return err != nil && (!committing || CodeOf(err) == Constraint), err
}

// setAll stores the last value of each key in one statement. The keys are
// sorted, so that two servers lock them in the same order.
func setAll(l *link, jobs []*job) error {
	last := make(map[string][]byte, len(jobs))
	for _, j := range jobs {
		last[j.key] = j.value
	}
	rows, args := make([]string, 0, len(last)), make([]any, 0, 2*len(last))
	for _, key := range slices.Sorted(maps.Keys(last)) {
		args = append(args, key, last[key])
		rows = append(rows, "("+l.dialect.placeholder(len(args)-1)+","+l.dialect.placeholder(len(args))+")")
	}
	return l.run(&Result{}, "insert into knight_store (key, value) values "+strings.Join(rows, ",")+
		" on conflict (key) do update set value = excluded.value", args...)
}
