package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"knight/client"
)

// modPlan is what the flags ask of the mod channel.
type modPlan struct {
	info client.ModInfo
	// credentials are nil without -serverkey.
	credentials *credentials
	// steps are calls and blobs, in the order of their flags.
	steps   []func(context.Context, *visitor) error
	streams streamPlan
}

func (p *modPlan) declare(flags *flag.FlagSet) {
	flags.Func("mod", "say hello as the mod `NAME[@VERSION]`; it echoes calls and accepts blobs", func(text string) error {
		p.info.Name, p.info.Version, _ = strings.Cut(text, "@")
		return nil
	})
	flags.Func("capability", "a `NAME` for the hello's list; may be repeated", func(text string) error {
		p.info.Capabilities = append(p.info.Capabilities, text)
		return nil
	})
	flags.Func("call", "call the gamemode, as `NAME[=HEX]`; may be repeated", p.addCall)
	flags.Func("blob", "send a file as a blob, as `NAME=FILE`; may be repeated", p.addBlob)
	p.streams.declare(flags)
}

func (p *modPlan) addCall(text string) error {
	name, digits, _ := strings.Cut(text, "=")
	payload, err := parseHex(digits)
	if err != nil {
		return errors.New("the payload must be hex with two digits for each byte, as in buy=2a00")
	}
	p.steps = append(p.steps, func(ctx context.Context, v *visitor) error {
		if _, err := v.mod.StartCall(name, payload, time.Minute); err != nil {
			return fmt.Errorf("call %s: %w", name, err)
		}
		end, err := await(ctx, v, func(client.CallEnded) bool { return true })
		switch {
		case err != nil:
			return fmt.Errorf("call %s: %w", name, err)
		case end.Failure != nil:
			return failed("call "+name, end.Failure)
		}
		fmt.Printf("call %s returned %d bytes, hex %x\n", name, len(end.Result), end.Result)
		return nil
	})
	return nil
}

func (p *modPlan) addBlob(text string) error {
	name, file, ok := strings.Cut(text, "=")
	if !ok {
		return errors.New("give a name and a file, as in photo=me.png")
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return err
	}
	p.steps = append(p.steps, func(ctx context.Context, v *visitor) error {
		if _, err := v.mod.StartBlob(name, data, []byte(filepath.Base(file))); err != nil {
			return fmt.Errorf("blob %s: %w", name, err)
		}
		end, err := await(ctx, v, func(e client.BlobEnded) bool { return !e.Incoming })
		switch {
		case err != nil:
			return fmt.Errorf("blob %s: %w", name, err)
		case end.Failure != nil:
			return failed("blob "+name, end.Failure)
		}
		fmt.Printf("blob %s sent: %d bytes\n", name, len(data))
		return nil
	})
	return nil
}

// failed quotes the server's text, which goes to a terminal.
func failed(what string, failure *client.ModError) error {
	return fmt.Errorf("%s failed with %s: %q", what, failure.Code, failure.Text)
}

// await serves all other events meanwhile, since the gamemode may need the
// answer to a call of its own before it can go on.
func await[E client.Event](ctx context.Context, v *visitor, wanted func(E) bool) (none E, _ error) {
	for {
		event, err := v.bot.Next(ctx)
		if err != nil {
			return none, err
		}
		if e, ok := event.(E); ok && wanted(e) {
			return e, nil
		}
		v.print(event)
	}
}

// playMod says hello if any flag needs that, and takes the steps.
func (v *visitor) playMod(ctx context.Context, p *modPlan) (err error) {
	if p.info.Name == "" {
		if len(p.steps) == 0 && len(p.info.Capabilities) == 0 && p.streams.empty() && p.credentials == nil {
			return nil
		}
		p.info.Name = "knight-client"
	}
	v.mod, err = v.bot.Hello(p.info)
	if err != nil {
		return fmt.Errorf("-mod: %w", err)
	}
	greeting, cancel := context.WithTimeout(ctx, joinLimit)
	defer cancel()
	if err := v.mod.Wait(greeting); err != nil {
		return fmt.Errorf("the hello of %s got no welcome: %w", p.info.Name, err)
	}
	if err := v.secure(ctx, p.credentials); err != nil {
		return err
	}
	for _, step := range p.steps {
		if err := step(ctx, v); err != nil {
			return err
		}
	}
	return v.playStreams(ctx, &p.streams)
}

// serveMod prints what comes on the mod channel, and answers it. An answer that
// cannot be sent shows as the end of the connection, or of the blob.
func serveMod(event client.Event) {
	switch e := event.(type) {
	case client.ModReady:
		fmt.Printf("mod %s is ready\n", e.Mod.Name())
	case client.ModCommands:
		for _, c := range e.Commands {
			fmt.Printf("command: %q\n", c.Usage)
		}
	case client.CallReceived:
		fmt.Printf("received call %q: %d bytes, hex %x\n", e.Name, len(e.Payload), e.Payload)
		_ = e.Mod.Answer(e.ID, e.Payload)
	case client.BlobOffered:
		fmt.Printf("receiving blob %d, %q: %d bytes\n", e.ID, e.Name, e.Size)
		_ = e.Mod.AcceptBlob(e.ID)
	case client.BlobEnded:
		if e.Failure != nil {
			fmt.Println(failed(fmt.Sprint("blob ", e.ID), e.Failure))
		} else if e.Incoming {
			fmt.Printf("received blob %d: %d bytes, SHA-256 %x\n", e.ID, len(e.Data), sha256.Sum256(e.Data))
		}
	}
}
