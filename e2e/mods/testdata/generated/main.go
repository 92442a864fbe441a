// This bot speaks through the package messages, which the test has knightd gen write.
package main

import (
	"context"
	"fmt"
	"log"
	"os"

	"knight/client"
	"knight/e2e/mods/testdata/generated/messages"
)

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func main() {
	ctx := context.Background()
	bot, err := client.Dial(ctx, os.Args[1], client.Options{Name: "Generated"})
	check(err)
	defer bot.Close()
	mod, err := bot.Hello(client.ModInfo{Name: "inv", Definitions: messages.Definitions[client.Definition]()})
	check(err)
	for give := (messages.Give{Item: 42, Amount: 8}); ; {
		event, err := bot.Next(ctx)
		check(err)
		switch e := event.(type) {
		case client.ModReady:
			fmt.Println("mismatches:", e.Mismatches)
			payload, err := give.Encode()
			check(err)
			check(bot.SendRPC(give.RPC(), payload))
		case client.RPC:
			check(give.Decode(e.Payload))
			fmt.Println("got", give.Amount, "of", give.Item)
			check(mod.SendBlob(ctx, "give", e.Payload, nil))
			result, err := mod.Call(ctx, "last", nil)
			check(err)
			_, err = mod.Call(ctx, "unknown", nil)
			fmt.Printf("%x, %v\n", result, err)
			return
		}
	}
}
