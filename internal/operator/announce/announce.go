// Package announce asks a server list to show this server. The list takes the
// address from the request, and learns the rest by queries.
package announce

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"time"

	"knight/internal/config"
	"knight/internal/machine"
	"knight/internal/machine/timer"
	"knight/internal/machine/work"
)

const (
	requestTimeout = 20 * time.Second
	// A failure is tried again after firstRetry, then after twice as long each time.
	firstRetry = time.Minute
	// renewInterval is how often the server is announced again, in case the list has dropped it or
	// its address has changed.
	renewInterval = 6 * time.Hour
	// maxLoggedBody is how much of a refusal's body is logged.
	maxLoggedBody = 200
)

type announcer struct {
	env    machine.Env
	timers *timer.Queue
	log    *slog.Logger
	client *http.Client
	url    string
	retry  time.Duration
}

// Start announces the server from now on, if its settings say so.
func Start(env machine.Env, timers *timer.Queue, cfg config.Config, log *slog.Logger) {
	if !cfg.Browser.Announce {
		return
	}
	port := strconv.Itoa(cmp.Or(cfg.Server.PublicPort, int(env.Addr().Port())))
	a := &announcer{
		env: env, timers: timers, log: log, client: newClient(cfg.Server.Bind),
		url: strings.ReplaceAll(cfg.Browser.AnnounceURL, "{port}", port), retry: firstRetry,
	}
	a.announce()
}

// newClient sends requests from the address that players will dial: over IPv4, from the bound
// address, and through no proxy.
func newClient(bind netip.Addr) *http.Client {
	dialer := net.Dialer{LocalAddr: net.TCPAddrFromAddrPort(netip.AddrPortFrom(bind, 0))}
	return &http.Client{Timeout: requestTimeout, Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
			return dialer.DialContext(ctx, "tcp4", address)
		},
	}}
}

func (a *announcer) announce() {
	a.env.Go(func() func() {
		list, err := work.TryValue(a.env, a.ask)
		return func() {
			wait := renewInterval
			if err == nil {
				a.retry = firstRetry
				a.log.Info("announced", "list", list)
			} else {
				wait, a.retry = a.retry, min(2*a.retry, renewInterval)
				a.log.Warn("cannot announce the server; players can still join by its address", "list", list, "error", err.Error(), "retry_in", wait)
			}
			a.timers.After(wait, a.announce)
		}
	})
}

// ask sends the request. It returns only the list's host for the log, because the rest of the
// URL may hold a key.
func (a *announcer) ask() (list string, err error) {
	request, err := http.NewRequest(http.MethodGet, a.url, nil)
	if err != nil {
		return "", withoutURL(err)
	}
	list = request.URL.Host
	request.Header.Set("User-Agent", "Knight")
	response, err := a.client.Do(request)
	if err != nil {
		return list, withoutURL(err)
	}
	defer response.Body.Close()
	if response.StatusCode/100 == 2 {
		return list, nil
	}
	body, _ := io.ReadAll(io.LimitReader(response.Body, maxLoggedBody)) // the status is enough if this fails
	return list, fmt.Errorf("status %d: %s", response.StatusCode, strings.Join(strings.Fields(string(body)), " "))
}

func withoutURL(err error) error {
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		return wrapped.Err
	}
	return err
}
