package relay

import (
	"math"
	"slices"
	"time"

	"knight/internal/samp/geom"
	"knight/internal/samp/link"
	"knight/internal/samp/protocol"
	"knight/internal/world/player"
	"knight/internal/world/visibility"
)

// serve sends a viewer the syncs that are new to them, or as many as there is room for.
func (r *Relay) serve(viewer *player.Player, now time.Time) {
	mark, seen, here := *r.marks.Of(viewer), r.avatars.Layer.Seen(viewer), r.avatars.Of(viewer).Pos()
	*r.marks.Of(viewer) = r.count
	r.collect(seen, here, mark)
	if len(r.batch.Syncs) == 0 {
		return
	}
	switch room := viewer.Conn.Room(now); {
	case len(r.batch.Syncs) > room: // the transport drops the end of the batch
		r.collect(r.mostNeededFirst(seen, here, mark), here, mark)
	case len(r.batch.Syncs)+len(r.older) <= room:
		for _, m := range r.older {
			out := link.Single(m)
			viewer.Transmit(&out)
		}
	}
	r.batch.Now = now
	viewer.Transmit(&link.Message{Batch: &r.batch, Delivery: protocol.Sync})
}

// collect lists the senders' syncs whose numbers are above mark.
func (r *Relay) collect(senders []*visibility.Node[*player.Player], here geom.Vec3, mark uint64) {
	batch, older := r.batch.Syncs[:0], r.older[:0]
	table, thinBeyondSq := r.latest, r.thinBeyond*r.thinBeyond
	for _, sender := range senders {
		l := table.At(sender.ID())
		if l.newest <= mark {
			continue
		}
		far := thinBeyondSq > 0 && sender.Pos().DistSq(here) > thinBeyondSq
		kinds := Movement + 1
		if l.newestExtra > mark {
			kinds = slots
		}
		for slot := range kinds {
			last := &l.last[slot]
			if last.number <= mark {
				continue
			}
			two := l.before[slot].number > mark
			if !far || two || last.nth%2 == 1 {
				batch = append(batch, &last.Prepared)
			}
			if two && !far {
				older = append(older, &l.before[slot].Prepared)
			}
		}
	}
	r.batch.Syncs, r.older = batch, older
}

// mostNeededFirst puts the nearest first, but every fourth sync of each player
// before all, so that the farthest do not freeze.
func (r *Relay) mostNeededFirst(seen []*visibility.Node[*player.Player], here geom.Vec3, mark uint64) []*visibility.Node[*player.Player] {
	r.ranked, r.senders = r.ranked[:0], r.senders[:0]
	for i, sender := range seen {
		switch l := r.latest.At(sender.ID()); {
		case l.newest <= mark:
		case (int(l.last[Movement].nth)+sender.ID())%4 == 0:
			r.senders = append(r.senders, sender)
		default:
			r.ranked = append(r.ranked, uint64(math.Float32bits(sender.Pos().DistSq(here)))<<32|uint64(i))
		}
	}
	slices.Sort(r.ranked) // a positive float's bits sort as it does
	for _, rank := range r.ranked {
		r.senders = append(r.senders, seen[uint32(rank)])
	}
	return r.senders
}
