package swarm

import (
	"errors"
	"net"
	"net/netip"
	"sync"
	"sync/atomic"
	"time"
)

// plainNetwork works on any system, with a goroutine that reads each socket.
type plainNetwork struct {
	server   netip.AddrPort
	receive  receiver
	sockets  []*net.UDPConn
	arrivals chan *arrival
	spare    sync.Pool
	overflow atomic.Int64
	timer    *time.Timer
}

type arrival struct {
	bot    int
	socket *net.UDPConn
	at     time.Time
	size   int
	data   [largestDatagram]byte
}

func newPlainNetwork(server netip.AddrPort, bots int, receive receiver) *plainNetwork {
	return &plainNetwork{
		server: server, receive: receive, sockets: make([]*net.UDPConn, bots), arrivals: make(chan *arrival, 1<<14),
		spare: sync.Pool{New: func() any { return new(arrival) }}, timer: time.NewTimer(0),
	}
}

func (n *plainNetwork) open(bot int) error {
	socket, err := net.DialUDP("udp4", nil, net.UDPAddrFromAddrPort(n.server))
	if err != nil {
		return err
	}
	_ = socket.SetReadBuffer(1 << 20) // a smaller one will do
	n.sockets[bot] = socket
	go n.read(bot, socket)
	return nil
}

func (n *plainNetwork) read(bot int, socket *net.UDPConn) {
	for a := n.spare.Get().(*arrival); ; {
		size, err := socket.Read(a.data[:])
		if errors.Is(err, net.ErrClosed) {
			return
		} else if err != nil { // an ICMP error; the transport will time out
			continue
		}
		a.bot, a.socket, a.at, a.size = bot, socket, time.Now(), size
		select {
		case n.arrivals <- a:
			a = n.spare.Get().(*arrival)
		default:
			n.overflow.Add(1)
		}
	}
}

func (n *plainNetwork) wait(d time.Duration) {
	if len(n.arrivals) == 0 && d > 0 {
		n.timer.Reset(d)
		select {
		case a := <-n.arrivals:
			n.deliver(a)
		case <-n.timer.C:
		}
	}
	for range len(n.arrivals) {
		n.deliver(<-n.arrivals)
	}
}

func (n *plainNetwork) deliver(a *arrival) {
	if n.sockets[a.bot] == a.socket {
		n.receive(a.bot, a.at, a.data[:a.size])
	}
	n.spare.Put(a)
}

func (n *plainNetwork) send(bot int, datagram []byte) bool {
	_, err := n.sockets[bot].Write(datagram)
	return err == nil
}

func (n *plainNetwork) close(bot int) {
	_ = n.sockets[bot].Close()
	n.sockets[bot] = nil
}

func (n *plainNetwork) now() time.Time { return time.Now() }
func (n *plainNetwork) unwatch(int)    {}
func (n *plainNetwork) poll(int)       {}
func (n *plainNetwork) dropped() int64 { return n.overflow.Load() }
func (n *plainNetwork) shutDown()      { n.timer.Stop() }
