package knight_test

import (
	"context"
	"fmt"
	"io"
	"log"
	"math"
	"os"

	"knight"
	"knight/client"
	"knight/rpc"
)

type Point struct{ X, Y float64 }

// pathfind takes a context, so it runs off the game loop and scripts await it.
func pathfind(ctx context.Context, from, to Point) ([]Point, error) {
	return []Point{from, {to.X, from.Y}, to}, ctx.Err()
}

// This program is all of knightd, with two more script functions.
func ExampleMain() {
	knight.Main(
		knight.Func("Hypot(x, y)", math.Hypot),
		knight.Func("Pathfind(from, to)", pathfind, knight.Doc("Finds a route along the streets.")),
	)
}

func ExampleStart() {
	data, err := os.MkdirTemp("", "example-")
	if err != nil {
		log.Fatal(err)
	}
	defer os.RemoveAll(data)

	greet := func(send knight.Sender, p rpc.Packet) bool {
		return send.Reply(p, 211, fmt.Appendf(nil, "hello, %s", p.Payload)) == nil
	}
	ctx := context.Background()
	server, err := knight.Start(ctx, knight.Config{
		Settings: map[string]string{"server.bind": "127.0.0.1", "server.port": "0", "server.data_dir": data},
		Log:      io.Discard,
	}, knight.HandleRPC(210, greet))
	if err != nil {
		log.Fatal(err)
	}

	bot, err := client.Dial(ctx, server.Addr().String(), client.Options{Name: "Ann"})
	if err != nil {
		log.Fatal(err)
	}
	defer bot.Close()
	if err := bot.SendRPC(210, []byte("Ann")); err != nil {
		log.Fatal(err)
	}
	reply, err := bot.NextRPC(ctx, 211)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(reply.Payload))
	fmt.Println(server.Stop())
	// Output:
	// hello, Ann
	// <nil>
}
