package swarm

import "time"

// largestDatagram is the MTU of 0.3.DL.
const largestDatagram = 1500

// receiver takes a datagram for a bot. It must not keep the bytes.
type receiver func(bot int, at time.Time, datagram []byte)

// network is the clock, and a socket for each bot that is connected to the
// server. Only poll and wait call the receiver.
type network interface {
	now() time.Time
	// open makes a watched socket.
	open(bot int) error
	// unwatch leaves the socket to poll. Its datagrams then have their time of arrival, however
	// late they are read.
	unwatch(bot int)
	close(bot int)
	// send reports whether the datagram left.
	send(bot int, datagram []byte) bool
	poll(bot int)
	// wait reads the watched sockets, and sleeps up to d if they have nothing.
	wait(d time.Duration)
	// dropped is how many datagrams did not fit into the buffers of the open sockets.
	dropped() int64
	shutDown()
}
