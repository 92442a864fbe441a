package natslink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/nats-io/nats.go"

	"knight/internal/machine/work"
	"knight/internal/service/cluster"
	"knight/internal/text/textfile"
)

const (
	dialLimit = 2 * time.Second
	// answerLimit is how long NATS may take to confirm what it was sent.
	answerLimit           = 3 * time.Second
	firstRetry, lastRetry = 50 * time.Millisecond, time.Second
)

// run connects again after any failure. The library's own reconnecting gives up
// on some errors, and would later send messages that were reported as failed.
func (l *link) run() {
	defer close(l.ended)
	for retry := firstRetry; ; retry = min(2*retry, lastRetry) {
		began := time.Now()
		err := work.Try(l.env, l.session)
		if l.closing.Err() != nil {
			return
		}
		l.env.Post(func() { l.down(err) })
		if time.Since(began) > 2*answerLimit {
			retry = firstRetry
		}
		select {
		case <-time.After(retry/2 + rand.N(retry/2)):
		case <-l.closing.Done():
			return
		}
	}
}

func (l *link) session() error {
	connection, lose := context.WithCancel(context.Background())
	defer lose()
	lost := connection.Done()
	conn, err := nats.Connect(l.urls, nats.Name(l.name), nats.NoReconnect(), nats.Timeout(dialLimit), nats.FlusherTimeout(answerLimit),
		nats.ClosedHandler(func(*nats.Conn) { lose() }),
		nats.ErrorHandler(func(_ *nats.Conn, _ *nats.Subscription, err error) {
			if errors.Is(err, nats.ErrSlowConsumer) {
				l.env.Post(l.warnOfLoss)
			}
		}))
	if err != nil {
		return textfile.WithCertificateFile(err)
	}
	defer conn.Close()

	// One channel for both subjects keeps a sender's frames in order.
	arrivals := make(chan *nats.Msg, maxFrames)
	for _, to := range []uint64{cluster.Everyone, l.instance} {
		if _, err := conn.ChanSubscribe(l.subject(to), arrivals); err != nil {
			return err
		}
		// An empty message finds out now whether this user may publish.
		if err := conn.Publish(l.subject(to), nil); err != nil {
			return err
		}
	}
	if err := confirm(conn); err != nil {
		return err
	}
	l.env.Post(l.connected)
	go l.collect(arrivals, lost)

	for {
		select {
		case <-l.outbox.filled:
			if err := l.write(conn); err != nil {
				return err
			}
		case <-lost:
			return fmt.Errorf("the connection was lost: %w", cmp.Or(conn.LastError(), nats.ErrConnectionClosed))
		case <-l.closing.Done():
			return l.write(conn)
		}
	}
}

// confirm returns once NATS has dealt with all that was sent.
func confirm(conn *nats.Conn) error {
	if err := conn.FlushTimeout(answerLimit); err != nil {
		return err
	}
	// NATS keeps the connection open after a refusal. Slowness is reported elsewhere.
	switch err := conn.LastError(); {
	case errors.Is(err, nats.ErrMaxSubscriptionsExceeded):
		return fmt.Errorf("%w: max_subscriptions must allow 2 for each server", err)
	case errors.Is(err, nats.ErrSlowConsumer):
		return nil
	default:
		return err
	}
}

// write sends all that waits, and has it confirmed together.
func (l *link) write(conn *nats.Conn) error {
	batch, _ := l.outbox.take()
	failure := work.Try(l.env, func() error { return l.publish(conn, batch) })
	l.env.Post(func() { settle(batch, failure) })
	return failure
}

func (l *link) publish(conn *nats.Conn, batch []outgoing) (failure error) {
	for i := 0; i < len(batch) && failure == nil; i++ {
		m := &batch[i]
		failure = conn.Publish(l.subject(m.to), m.frame)
		if errors.Is(failure, nats.ErrMaxPayload) {
			text := fmt.Sprintf("the message takes %d bytes, and the max_payload of NATS is %d", len(m.frame), conn.MaxPayload())
			m.err, failure = &cluster.Error{Code: cluster.TooLarge, Message: text}, nil
		}
	}
	if failure == nil {
		failure = confirm(conn)
	}
	return failure
}

// collect never waits for the machine, so that what piles up is bounded in bytes too.
func (l *link) collect(arrivals <-chan *nats.Msg, lost <-chan struct{}) {
	for {
		select {
		case m := <-arrivals:
			if len(m.Data) > 0 {
				l.inbox.put(m.Data, len(m.Data))
			}
		case <-lost:
			return
		}
	}
}
