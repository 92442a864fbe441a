// Package natslink carries a cluster's frames over core NATS. The client
// library can block on its socket, so only this package's goroutines call it.
package natslink

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"strings"

	"knight/internal/config"
	"knight/internal/logging"
	"knight/internal/machine"
	"knight/internal/service/cluster"
)

type link struct {
	env  machine.Env
	node *cluster.Node
	log  *slog.Logger
	// urls may hold credentials, so only hosts is ever shown.
	urls, hosts string
	prefix      string
	instance    uint64
	name        string

	outbox  queue[outgoing]
	inbox   queue[[]byte]
	closing context.Context
	close   context.CancelFunc
	ended   chan struct{}

	// These belong to the machine's goroutine.
	up       bool
	reported string
	warnings *logging.Limiter
}

type outgoing struct {
	to    uint64
	frame []byte
	done  func(error)
	err   error
}

// Join puts a node on the network that the settings name. It keeps
// connecting until the node is closed.
func Join(env machine.Env, node *cluster.Node, settings config.Cluster, log *slog.Logger) {
	id := settings.ID
	if id == "" {
		host, _ := os.Hostname()
		id = fmt.Sprintf("%.58s-%d", cmp.Or(host, "server"), env.Addr().Port())
	}
	l := &link{
		env: env, node: node, log: log, urls: settings.URL, hosts: hostsOf(settings.URL),
		prefix: "knight." + settings.Network + ".", instance: env.Rand().Uint64() | 1, name: "knightd " + id,
		ended: make(chan struct{}), warnings: logging.NewLimiter(0.2, 5),
	}
	l.outbox.init()
	l.inbox.init()
	l.closing, l.close = context.WithCancel(context.Background())
	node.Join(l, cluster.Membership{ID: id, Instance: l.instance, Expiry: settings.Expiry})
	go l.run()
	go l.forward()
}

func hostsOf(urls string) string {
	var hosts []string
	for one := range strings.SplitSeq(urls, ",") {
		if u, err := url.Parse(strings.TrimSpace(one)); err == nil {
			hosts = append(hosts, u.Host)
		}
	}
	return strings.Join(hosts, ",")
}

// subject is made only of settings and numbers, never of a gamemode's text.
func (l *link) subject(to uint64) string {
	if to == cluster.Everyone {
		return l.prefix + "all"
	}
	return fmt.Sprintf("%s%016x", l.prefix, to)
}

var errDisconnected = errors.New("NATS is away")

func (l *link) Send(to uint64, frame []byte, done func(error)) {
	err := errDisconnected
	if l.up {
		if l.outbox.put(outgoing{to: to, frame: frame, done: done}, len(frame)) {
			return
		}
		err = &cluster.Error{Code: cluster.Busy, Message: "too much waits to be sent to NATS"}
	}
	if done != nil {
		l.env.Post(func() { done(err) })
	}
}

func (l *link) Close(done func()) {
	l.close()
	if !l.up {
		done()
		return
	}
	l.up = false
	l.env.Go(func() func() {
		<-l.ended
		return done
	})
}

func settle(batch []outgoing, outcome error) {
	for _, m := range batch {
		if m.done != nil {
			m.done(cmp.Or(m.err, outcome))
		}
	}
}

// forward hands the machine one batch at a time.
func (l *link) forward() {
	taken := make(chan struct{}, 1)
	for l.await(l.inbox.filled) {
		l.env.Post(func() {
			frames, overflowed := l.inbox.take()
			taken <- struct{}{}
			if overflowed {
				l.warnOfLoss()
			}
			for _, frame := range frames {
				l.node.Receive(frame)
			}
		})
		l.await(taken)
	}
}

func (l *link) await(signal <-chan struct{}) bool {
	select {
	case <-signal:
		return l.closing.Err() == nil
	case <-l.closing.Done():
		return false
	}
}

func (l *link) connected() {
	if l.closing.Err() == nil {
		l.up, l.reported = true, ""
		l.log.Info("connected to NATS", "address", l.hosts)
		l.node.Up()
	}
}

func (l *link) down(err error) {
	l.up = false
	unsent, _ := l.outbox.take()
	l.node.Down(fmt.Errorf("NATS at %s: %w", l.hosts, err))
	settle(unsent, err)
	// Log each cause once, and not at each try.
	if cause := err.Error(); cause != l.reported {
		l.reported = cause
		l.warn("NATS is away; the game goes on, and cluster calls fail until it is back", "address", l.hosts, "error", cause)
	}
}

func (l *link) warnOfLoss() {
	l.warn("dropped messages from the cluster: they come faster than this server takes them")
}

func (l *link) warn(message string, attrs ...any) {
	if ok, skipped := l.warnings.Allow(l.env.Now()); ok {
		l.log.Warn(message, append(attrs, logging.Skipped(skipped))...)
	}
}
