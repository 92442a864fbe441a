package storage

// readers run reads on a few connections, of which only as many open as are needed at once.
type readers struct {
	storage *Storage
	idle    []*link
	queue   []*job
}

func (r *readers) add(j *job) {
	r.queue = append(r.queue, j)
	r.pump()
}

func (r *readers) pump() {
	for len(r.queue) > 0 && len(r.idle) > 0 {
		j, l := r.queue[0], r.idle[len(r.idle)-1]
		r.queue[0], r.queue, r.idle = nil, r.queue[1:], r.idle[:len(r.idle)-1]
		r.storage.env.Go(func() func() {
			unreachable := l.open()
			err := unreachable
			if err == nil {
				err = j.run(l)
			}
			return func() {
				r.idle = append(r.idle, l)
				r.storage.reached(unreachable)
				ended := []*job{j}
				if unreachable != nil {
					ended, r.queue = append(ended, r.queue...), nil
				}
				for _, j := range ended {
					r.storage.finish(j, err)
				}
				r.pump()
			}
		})
	}
}
