package bench

import (
	"bytes"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"os"
	"testing"
	"time"

	"knight/client"
	"knight/internal/dev/harness"
)

// socket is read by one goroutine, which blocks on it.
type socket struct {
	conn *net.UDPConn
	buf  [1500]byte
}

func (c child) dial() *socket {
	conn, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(c.addr))
	harness.Must(c.b, err)
	return &socket{conn: conn}
}

// read returns nil at the deadline.
func (s *socket) read(deadline time.Time) ([]byte, error) {
	if err := s.conn.SetReadDeadline(deadline); err != nil {
		return nil, err
	}
	n, err := s.conn.Read(s.buf[:])
	if errors.Is(err, os.ErrDeadlineExceeded) {
		return nil, nil
	}
	return s.buf[:n], err
}

// botCaller talks to knightd. It is its bot's [client.Link].
type botCaller struct {
	*socket
	server netip.AddrPort
	bot    *client.Bot
	wake   time.Time
	// hear, if set, is called with the events that are not echoes.
	hear func(client.Event)
}

func (c child) join(number int) *botCaller {
	caller := &botCaller{socket: c.dial(), server: c.addr, wake: time.Now()}
	var err error
	caller.bot, err = client.New(caller, c.addr, client.Options{Name: fmt.Sprint("Bot", number), ClientMod: true})
	for err == nil && caller.bot.ID() < 0 {
		_, err = caller.await()
	}
	harness.Must(c.b, err)
	return caller
}

func (c *botCaller) Now() time.Time { return time.Now() }

// Post has nothing to do, since a Step follows every call of the bot.
func (c *botCaller) Post(func()) {}

// Send ignores a failure, which the bot sees as loss.
func (c *botCaller) Send(_ netip.AddrPort, datagram []byte) { _, _ = c.conn.Write(datagram) }

func (c *botCaller) request() error {
	err := c.bot.SendRPC(200, payload)
	c.wake = c.bot.Step(time.Now())
	return err
}

// await returns how many requests were answered.
func (c *botCaller) await() (answered int, err error) {
	datagram, err := c.read(c.wake)
	if err != nil {
		return 0, err
	}
	now := time.Now()
	if datagram != nil {
		c.bot.Receive(now, c.server, datagram)
	}
	c.wake = c.bot.Step(now)
	for event := c.bot.Poll(); event != nil; event = c.bot.Poll() {
		if reply, ok := event.(client.RPC); ok {
			if reply.ID != 201 || !bytes.Equal(reply.Payload, payload) {
				return 0, fmt.Errorf("%v is no echo", reply)
			}
			answered++
		} else if c.hear != nil {
			c.hear(event)
		}
	}
	return answered, c.bot.Err()
}

func (c *botCaller) Close() {
	c.bot.Close()
	c.wake = time.Now()
	for err := error(nil); err == nil; {
		_, err = c.await()
	}
	_ = c.conn.Close()
}

// roundTrip times one echo.
func (c *botCaller) roundTrip(b *testing.B) time.Duration {
	began := time.Now()
	harness.Must(b, c.request())
	for answered := 0; answered == 0; {
		var err error
		answered, err = c.await()
		harness.Must(b, err)
	}
	return time.Since(began)
}
