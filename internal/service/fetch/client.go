// Package fetch makes a gamemode's HTTP requests, within bounds. Its errors
// name a URL by its origin alone, since the path of a webhook is its password.
package fetch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"knight/internal/config"
	"knight/internal/machine"
	"knight/internal/machine/timer"
	"knight/internal/machine/work"
	"knight/internal/text/weburl"
)

var (
	// ErrTimeout is in the error of a request that took longer than http.timeout.
	ErrTimeout = errors.New("timed out")
	errAborted = errors.New("aborted")
)

// StandIn replaces the network. It answers at most once, on the machine's goroutine.
type StandIn func(r Request, answer func(Response, error))

// Client belongs to the machine's goroutine.
type Client struct {
	// StandIn, if set, gets every request, and none reaches the network.
	StandIn StandIn

	cfg              config.HTTP
	timers           *timer.Queue
	lane             *work.Lane
	network          *network // made at first use
	unfinished, held int
}

// New returns a client with no connection open.
func New(env machine.Env, timers *timer.Queue, cfg config.HTTP) *Client {
	return &Client{cfg: cfg, timers: timers, lane: work.NewLane(env, "requests", cfg.Parallel, cfg.Queue)}
}

// Offline is the stand-in of a simulated server.
func Offline(_ Request, answer func(Response, error)) {
	answer(Response{}, errors.New("knightd test has no network; a test answers with onFetch"))
}

// exchange is one request with its redirects.
type exchange struct {
	client    *Client
	ctx       context.Context
	cancel    context.CancelFunc
	deadline  *timer.Timer
	size      int
	redirects int
	// request is nil once it has finished, so that a job which still waits holds no body.
	request atomic.Pointer[Request]
	done    func(Response, error)
}

// Do sends a request, and later calls done once, unless it returns an error.
// Ending ctx or calling abort makes it fail.
func (c *Client) Do(ctx context.Context, r Request, done func(Response, error)) (abort func(), err error) {
	size := r.size()
	if err := checkTarget(r.URL); err != nil {
		return nil, err
	}
	if c.unfinished >= c.cfg.Parallel+c.cfg.Queue {
		return nil, c.errFull()
	}
	if c.held+size > c.cfg.Memory {
		return nil, fmt.Errorf("the unfinished requests would hold more than %d bytes (http.memory)", c.cfg.Memory)
	}
	c.unfinished++
	c.held += size
	r.Body = bytes.Clone(r.Body)
	x := &exchange{client: c, size: size, done: done}
	// The context ends a request that is on the network, and the timer ends one that is still queued.
	x.ctx, x.cancel = context.WithTimeout(ctx, c.cfg.Timeout)
	x.deadline = c.timers.After(c.cfg.Timeout, func() { x.receive(Response{}, context.DeadlineExceeded) })
	x.send(r)
	return func() { x.failSoon(errAborted) }, nil
}

func (c *Client) errFull() error {
	return fmt.Errorf("too many requests are waiting: the limit is %d (http.queue)", c.cfg.Queue)
}

func (x *exchange) failSoon(err error) {
	x.cancel()
	x.client.timers.After(time.Millisecond, func() { x.receive(Response{}, err) })
}

func (x *exchange) send(r Request) {
	c := x.client
	x.request.Store(&r)
	if c.StandIn != nil {
		// Without the delay, a gamemode that polls would stop a virtual clock.
		c.timers.After(time.Millisecond, func() {
			if x.request.Load() != nil {
				c.StandIn(r, x.receive)
			}
		})
		return
	}
	if c.network == nil {
		c.network = newNetwork(c.cfg)
	}
	network := c.network
	err := c.lane.Go(func() func() {
		r := x.request.Load()
		if r == nil {
			return func() {}
		}
		var response Response
		err := c.lane.Try(func() (err error) {
			response, err = network.roundTrip(x.ctx, *r)
			return err
		})
		return func() { x.receive(response, err) }
	})
	if err != nil {
		x.failSoon(c.errFull())
	}
}

func (x *exchange) receive(response Response, err error) {
	c, r := x.client, x.request.Load()
	if r == nil {
		return
	}
	if err == nil && len(response.Body) > c.cfg.MaxSize {
		err = errTooLarge(c.cfg.MaxSize)
	}
	if err == nil && r.isRedirectedBy(response) {
		var next Request
		next, err = r.follow(response, x.redirects)
		if err == nil {
			x.redirects++
			x.send(next)
			return
		}
	}
	x.request.Store(nil)
	x.deadline.Stop()
	x.cancel()
	c.unfinished--
	c.held -= x.size

	if errors.Is(err, context.DeadlineExceeded) {
		err = fmt.Errorf("%w after %v (http.timeout)", ErrTimeout, c.cfg.Timeout)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w", weburl.Origin(r.URL), err)
	}
	response.URL, response.Redirected = r.URL.Href(true), x.redirects > 0
	x.done(response, err)
}
