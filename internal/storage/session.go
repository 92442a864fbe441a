package storage

// job is one call.
type job struct {
	// size is what it holds in memory while it waits.
	size int
	// run is called off the loop, perhaps again after a rollback.
	run  func(*link) error
	done func(error)
	// hold, in place of run, takes over the session until it calls release.
	hold func(release func(error))

	subject subject
	key     string
	// value is set if the job stores it under key.
	value []byte
	// groups says that it may share a commit.
	groups bool
	// statement is set if the job runs SQL of its caller's.
	statement *Statement

	// waitsFor counts the earlier jobs that must end first, and followers are
	// the later ones that count this one.
	waitsFor  int
	followers []*job
	// proceed is called when waitsFor has come down to zero.
	proceed func()
}

// Session is where calls take turns on the writer's connection: the database
// itself, or a transaction in it.
type Session struct {
	storage *Storage
	// tx is nil for the database itself.
	tx    *Tx
	queue []*job
	busy  bool
}

// write queues a job behind all that were given to the session before.
func (s *Session) write(j *job) {
	if s.tx != nil && s.tx.closing {
		s.storage.refuse(j, s.tx.over())
		return
	}
	if !s.storage.admit(j) {
		if s.tx != nil {
			// Or the rest would commit without it.
			s.tx.fail(failure(QueueFull, "too much is waiting for the database"))
		}
		return
	}
	if s.tx == nil {
		j.proceed = s.pump
		s.storage.order.write(j)
		s.storage.queued++
	}
	s.queue = append(s.queue, j)
	s.pump()
}

// read gives a job to a reader, unless it must see what a transaction has written.
func (s *Session) read(pool *readers, j *job) {
	if s.tx != nil {
		s.write(j)
	} else if s.storage.admit(j) {
		j.proceed = func() { pool.add(j) }
		if s.storage.order.read(j); j.waitsFor == 0 {
			pool.add(j)
		}
	}
}

// pump starts what is next.
func (s *Session) pump() {
	if s.busy {
		return
	}
	if s.tx != nil && s.tx.failure != nil {
		s.flush(s.tx.over())
	}
	switch {
	case len(s.queue) == 0:
		if s.tx != nil && s.tx.closing {
			s.tx.end()
		}
	case s.queue[0].waitsFor > 0:
	case s.queue[0].hold != nil:
		j := s.take(1)[0]
		j.hold(func(err error) {
			s.finish(j, err)
			s.resume()
		})
	default:
		s.perform(s.take(s.groupSize()))
	}
}

func (s *Session) take(n int) []*job {
	jobs := append([]*job(nil), s.queue[:n]...)
	clear(s.queue[:n])
	s.queue, s.busy = s.queue[n:], true
	return jobs
}

func (s *Session) resume() {
	s.busy = false
	s.pump()
}

func (s *Session) finish(j *job, err error) {
	if s.tx == nil {
		s.storage.finished++
	}
	s.storage.finish(j, err)
}

// flush fails all that waits.
func (s *Session) flush(err error) {
	jobs := s.queue
	s.queue = nil
	for _, j := range jobs {
		s.finish(j, err)
	}
}

// step runs work on the writer's connection, and then next on the loop. If there
// is no connection to be had, next gets the error, and then so does all that
// waits, since each would take as long to find out.
func (s *Session) step(work func(*link), next func(unreachable error)) {
	st := s.storage
	st.stepping = true
	st.env.Go(func() func() {
		var err error
		if s.tx == nil {
			err = st.writer.open()
		}
		if err == nil {
			work(st.writer)
		}
		return func() {
			st.stepping = false
			st.steps++
			if s.tx == nil {
				st.reached(err)
			}
			var waiting []*job
			if err != nil {
				waiting, s.queue = s.queue, nil
			}
			next(err)
			for _, j := range waiting {
				s.finish(j, err)
			}
		}
	})
}

func (s *Session) perform(jobs []*job) {
	var outcomes []error
	s.step(func(l *link) { outcomes = runGroup(l, jobs) }, func(err error) {
		for i, j := range jobs {
			if outcomes != nil {
				err = outcomes[i]
			}
			if err != nil && s.tx != nil {
				s.tx.fail(err)
			}
			s.finish(j, err)
		}
		s.resume()
	})
}
