// Command floor does the least that any server must, for knightd to be measured
// against. It returns every datagram to its sender; or, with -burst, it waits
// to hear from its peers and then only sends to them.
package main

import (
	"bytes"
	"encoding/binary"
	"flag"
	"log"
	"net"
	"net/netip"
	"slices"
	"time"
	"unsafe"

	"golang.org/x/sys/unix"
)

func main() {
	port := flag.Int("port", 0, "the port on loopback")
	peers := flag.Int("peers", 0, "how many to send to, in turn")
	burst := flag.Int("burst", 0, "how many datagrams to send each time")
	every := flag.Duration("every", time.Second, "how often to send")
	size := flag.Int("size", 1, "the bytes in each datagram")
	flag.Parse()
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1), Port: *port})
	check(err)
	check(socket.SetReadBuffer(4 << 20))

	var heard []netip.AddrPort
	for buf := make([]byte, 1500); *burst == 0 || len(heard) < *peers; {
		n, from, err := socket.ReadFromUDPAddrPort(buf)
		check(err)
		_, err = socket.WriteToUDPAddrPort(buf[:n], from)
		check(err)
		if *burst > 0 && !bytes.HasPrefix(buf[:n], []byte("SAMP")) && !slices.Contains(heard, from) {
			heard = append(heard, from)
		}
	}
	send(socket, heard, *burst, *size, *every)
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// mmsghdr is the kernel's struct of that name.
type mmsghdr struct {
	unix.Msghdr
	_ uint32
}

// send batches with sendmmsg, and uses no segmentation offload.
func send(socket *net.UDPConn, peers []netip.AddrPort, burst, size int, every time.Duration) {
	data := unix.Iovec{Base: &make([]byte, size)[0]}
	data.SetLen(size)
	headers := make([]mmsghdr, len(peers)+burst)
	for i := range headers {
		peer := peers[i%len(peers)]
		name := &unix.RawSockaddrInet4{Family: unix.AF_INET, Addr: peer.Addr().As4()}
		binary.BigEndian.PutUint16((*[2]byte)(unsafe.Pointer(&name.Port))[:], peer.Port())
		headers[i].Msghdr = unix.Msghdr{Name: (*byte)(unsafe.Pointer(name)), Namelen: unix.SizeofSockaddrInet4, Iov: &data, Iovlen: 1}
	}
	raw, err := socket.SyscallConn()
	check(err)
	first := 0
	for range time.Tick(every) {
		rest := headers[first:][:burst]
		first = (first + burst) % len(peers)
		check(raw.Write(func(fd uintptr) bool {
			for len(rest) > 0 {
				n, _, errno := unix.RawSyscall6(unix.SYS_SENDMMSG, fd, uintptr(unsafe.Pointer(&rest[0])), uintptr(len(rest)), 0, 0, 0)
				if errno == unix.EAGAIN {
					return false
				} else if errno != 0 {
					log.Fatal("sendmmsg: ", errno)
				}
				rest = rest[n:]
			}
			return true
		}))
	}
}
