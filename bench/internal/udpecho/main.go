// Command udpecho returns every datagram to its sender, on a free port of
// loopback. It is the floor that knightd is measured against.
package main

import (
	"fmt"
	"log"
	"net"
)

func main() {
	socket, err := net.ListenUDP("udp4", &net.UDPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		log.Fatal(err)
	}
	if err := socket.SetReadBuffer(4 << 20); err != nil {
		log.Fatal(err)
	}
	fmt.Println("listening", socket.LocalAddr())
	buf := make([]byte, 1500)
	for {
		n, from, err := socket.ReadFromUDPAddrPort(buf)
		if err == nil {
			_, err = socket.WriteToUDPAddrPort(buf[:n], from)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
