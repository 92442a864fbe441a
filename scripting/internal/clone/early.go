package clone

import (
	"slices"

	"knight/internal/machine/work"
)

// earlyBatch is how many copied objects go to the builder together. Less state is not worth a goroutine.
const earlyBatch = 1024

// earlyBuild builds objects in the next runtime while the copier still reads the last one.
type earlyBuild struct {
	builder *Builder
	batch   []*node
	batches chan []*node
	done    chan struct{}
}

// BuildEarly has b build objects on another goroutine as soon as they are copied, which
// leaves little for [Builder.Build] to do. Nothing may use b's runtime until wait has returned.
func (c *Copier) BuildEarly(b *Builder) (wait func()) {
	e := &earlyBuild{builder: b}
	c.keep.early = e
	return func() {
		c.keep.early = nil
		if e.batches != nil {
			close(e.batches)
			<-e.done
		}
	}
}

// add takes an object whose copy is complete.
func (e *earlyBuild) add(n *node) {
	e.batch = append(e.batch, n)
	if len(e.batch) < earlyBatch {
		return
	}
	if e.batches == nil {
		e.batches, e.done = make(chan []*node, earlyBatch), make(chan struct{})
		go e.run()
	}
	e.batches <- e.batch
	e.batch = make([]*node, 0, earlyBatch)
}

func (e *earlyBuild) run() {
	defer close(e.done)
	for batch := range e.batches {
		// What fails here is left to Build, which reports it.
		_ = work.Try(nil, func() error {
			for _, n := range batch {
				e.builder.buildEarly(n)
			}
			return nil
		})
	}
}

// buildEarly builds an object if all that it holds is built. One that is part of a cycle has to wait.
func (b *Builder) buildEarly(n *node) {
	waits := func(values []Value) bool {
		return slices.ContainsFunc(values, func(v Value) bool { return v.object != nil && v.object.builtBy != b })
	}
	if waits(n.items) || waits(n.args) || n.instance != nil && (waits(n.instance.private) || n.instance.own != nil && waits(n.instance.own.items)) {
		return
	}
	if n.dense && n.instance == nil {
		n.built, n.builtBy = b.array(n), b
		return
	}
	o := b.create(n)
	b.fill(o, n)
	n.built, n.builtBy = o, b
}
