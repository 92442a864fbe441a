package rpc

import "testing"

func TestPacketIDs(t *testing.T) {
	router := NewPacketRouter()
	for id := -300; id < 600; id++ {
		_, err := router.Chain(id, func(Packet) bool { return true }, Options{})
		free := (id >= 94 && id <= 199) || (id >= 213 && id <= 255)
		if IsFreePacket(id) != free || (err == nil) != free || (router.Clear(id) == 1) != free {
			t.Errorf("id %d: free %v, registering %v", id, IsFreePacket(id), err)
		}
	}
	for id, why := range map[int]string{
		20: "RakNet's RPC", 93: "reserved by RakNet", 200: "SA-MP's DriverSync", 207: "OnFootSync",
		212: "SpectatorSync", 256: "out of range", -1: "out of range",
	} {
		wantError(t, CheckPacketID(id), why, "94-199 and 213-255")
	}
}
