package client_test

import (
	"context"
	"fmt"
	"time"

	"knight/client"
)

// This trades an RPC with the default gamemode of a knightd on this machine.
func Example() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()

	bot, err := client.Dial(ctx, "127.0.0.1:7777", client.Options{Name: "Ann", ClientMod: true})
	if err != nil {
		fmt.Println("cannot join:", err)
		return
	}
	defer bot.Close()

	if err := bot.SendRPC(200, []byte{42, 0, 0, 0, 8, 0, 0, 0}); err != nil {
		fmt.Println("cannot send:", err)
		return
	}
	reply, err := bot.NextRPC(ctx, 201)
	if err != nil {
		fmt.Println("no reply:", err)
		return
	}
	fmt.Printf("%x\n", reply.Payload)
}
