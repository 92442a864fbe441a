package mods

import (
	"errors"
	"fmt"

	"github.com/dop251/goja"

	"knight/internal/modchan"
	"knight/internal/modchan/blob"
	"knight/internal/modchan/secure"
	"knight/internal/samp/mod/exchange"
	"knight/internal/samp/mod/wire"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/vm"
)

var blobRefused = wire.Error{Code: "refused", Text: "the gamemode does not want the blob"}

// BlobOptions are the options for receiving a blob.
//
//knight:options mods
type BlobOptions struct {
	// Progress runs about every 16 KiB that the receiver gets, and at the end.
	Progress bind.Optional[vm.Func] `ts:"(transferred: number, size: number) => unknown"`
}

func (o BlobOptions) progress(s *vm.Script, size int) func(int) {
	origin := s.Origin()
	return func(transferred int) {
		if o.Progress.Given {
			s.Call(origin, o.Progress.Value, bind.ValueInt(s, transferred), bind.ValueInt(s, size))
		}
	}
}

// SendBlobOptions are the options of `SendBlob`.
//
//knight:options mods
type SendBlobOptions struct {
	BlobOptions
	// Mod is the name of the mod to send to. The default is the player's first mod that
	// has the blob's name among its capabilities, or else their first mod.
	Mod bind.Optional[modName]
	// Secure makes the send fail with the code `not_secure` if it would not be encrypted.
	Secure bool `default:"false"`
	// Meta is up to 1024 bytes that the mod sees before it accepts, such as a
	// file name or a hash.
	Meta bind.Optional[bind.Payload]
}

// SendBlob offers a copy of the data to a mod, and resolves once the mod has all of
// it. The data may have up to `mods.blob_size` bytes. It rejects with a `ModError`:
// the mod's own, or one with the code `cancelled`, `stalled`, `left`, `no_mod`,
// `mod_unloaded`, `busy` or `memory`. The promise has a `cancel()` method, which
// returns whether the transfer was still running.
//
//knight:func mods
//knight:ts playerid PlayerId
//knight:ts return Promise<void> & { cancel(): boolean }
func SendBlob(s *vm.Script, playerid int, name modName, data bind.Payload, options SendBlobOptions) (goja.Value, error) {
	w := s.World
	if limit := w.Config.Mods.BlobSize; len(data) > limit {
		return nil, fmt.Errorf("data has %d bytes, and the most is %d (mods.blob_size)", len(data), limit)
	}
	if err := wire.CheckBlob(string(name), data, options.Meta.Value); err != nil {
		return nil, err
	}
	var sender *exchange.Sender
	promise := newModPromise(s)
	m, failure := s.Mods.Channel.Addressee(w.Players.Get(playerid), string(options.Mod.Value), string(name), options.Secure)
	if failure == nil {
		sender, failure = s.Mods.Blobs.Send(&s.Slot.Declared, m, string(name), data, options.Meta.Value, exchange.Watcher{
			Progress: options.progress(s, len(data)),
			Done: func(_ []byte, failure *wire.Error) {
				if failure != nil {
					promise.fail(*failure)
					return
				}
				promise.Resolve(goja.Undefined)
			},
		})
	}
	if failure != nil {
		promise.fail(*failure)
	}
	bind.DefineHidden(promise.Promise.(*goja.Object), "cancel", s.Function("cancel", func(goja.FunctionCall) goja.Value {
		return bind.ValueBool(s, sender != nil && sender.Cancel(exchange.Cancelled))
	}))
	return promise.Promise, nil
}

// BlobHandlerOptions are the options of `HandleBlob`. An offer that breaks them is
// refused, and the mod is told why.
//
//knight:options mods
type BlobHandlerOptions struct {
	// MaxSize is the largest blob in bytes. It may not be more than the setting
	// `mods.blob_size`, which is the default.
	MaxSize bind.Optional[bind.Count] `js:"max_size"`
	// RateLimit is how many offers each player may make in a second. The default is the
	// setting `rpc.rate_limit`. 0 means no limit.
	RateLimit bind.Optional[bind.Count] `js:"rate_limit"`
	// Secure accepts only blobs that come through the secure channel.
	Secure bool `default:"false"`
}

// HandleBlob sets the handler for blobs with this name. A name has one handler. No
// data is sent until the handler calls `offer.accept()`. If it ends without that call,
// the blob is refused. It can throw a `ModError` to tell the mod why.
//
//	HandleBlob("photo", async (playerid, offer) => Log((await offer.accept()).length));
//
//knight:func mods
//knight:ts handler (playerid: PlayerId, offer: BlobOffer) => unknown
func HandleBlob(s *vm.Script, name modName, handler vm.Func, options BlobHandlerOptions) (*bind.Handle, error) {
	settings := s.World.Config
	h := &modchan.Handler[func(*blob.Offer)]{
		Name: string(name), Source: handler.Source.String(), Owner: &s.Slot.Declared,
		Limits: modchan.Limits{
			MaxSize:   int(options.MaxSize.Or(bind.Count(settings.Mods.BlobSize))),
			RateLimit: int(options.RateLimit.Or(bind.Count(settings.RPC.RateLimit))),
			Secure:    options.Secure,
		},
		Run: func(o *blob.Offer) { serveBlob(s, string(name), handler, o) },
	}
	if h.MaxSize > settings.Mods.BlobSize {
		return nil, fmt.Errorf("max_size is %d, and the most is %d (mods.blob_size)", h.MaxSize, settings.Mods.BlobSize)
	}
	if err := s.Mods.Blobs.Add(h); err != nil {
		return nil, err
	}
	return bind.Register(s, h), nil
}

func serveBlob(s *vm.Script, name string, handler vm.Func, o *blob.Offer) {
	offer := &BlobOffer{offer: o, identity: provenIdentity(o.Incoming)}
	o.Watcher.Done = offer.done
	args := []goja.Value{bind.ValuePlayer(s, o.Player), ValueBlobOffer(s, offer)}
	s.Answer(modOrigin("HandleBlob", name, o.Player), handler, args, func(goja.Value) {
		if !o.Accepted() {
			o.Cancel(blobRefused)
		}
	}, func(thrown goja.Value) bool {
		why, deliberate := failureFor(thrown)
		o.Cancel(why)
		// A player who cancels or leaves is not an error in the gamemode.
		return deliberate || offer.promise != nil && asModError(thrown) == offer.promise.failure
	})
}

// BlobOffer is a blob that a mod wants to send.
//
//knight:class mods
type BlobOffer struct {
	bind.Instance
	offer    *blob.Offer
	identity secure.Identity
	promise  *modPromise
	// earlyFailure is why it failed before it was accepted.
	earlyFailure *wire.Error
	meta         goja.Value
}

// Mod is the name of the mod that offers it.
//
//knight:get
func (b *BlobOffer) Mod() string { return b.offer.Mod.Name }

// Identity is the identity that the secure channel has proved for the sender, or `null`.
//
//knight:get
func (b *BlobOffer) Identity() secure.Identity { return b.identity }

// Size is the blob's length in bytes.
//
//knight:get
func (b *BlobOffer) Size() int { return b.offer.Size }

// Meta is up to 1024 bytes that the mod sent ahead, such as a file name.
//
//knight:get
//knight:ts return Uint8Array
func (b *BlobOffer) Meta() goja.Value {
	if b.meta == nil {
		b.meta = bind.ValueBytes(b.Script, b.offer.Meta)
	}
	return b.meta
}

// Accept starts the transfer, and resolves to the whole data. It rejects with a
// `ModError`: the mod's own, or one with the code `cancelled`, `stalled`, `left`,
// `mod_unloaded`, `memory` or `invalid`. The handler does not have to catch that
// error.
//
//knight:method
//knight:ts return Promise<Uint8Array>
func (b *BlobOffer) Accept(options BlobOptions) (goja.Value, error) {
	if b.promise != nil {
		return nil, errors.New("the blob has been accepted already")
	}
	b.promise = newModPromise(b.Script)
	if b.earlyFailure != nil {
		b.promise.fail(*b.earlyFailure)
	}
	b.offer.Watcher.Progress = options.progress(b.Script, b.offer.Size)
	b.offer.Accept()
	return b.promise.Promise, nil
}

// Cancel stops the transfer, and returns whether it was still running.
//
//knight:method
func (b *BlobOffer) Cancel() bool { return b.offer.Cancel(exchange.Cancelled) }

func (b *BlobOffer) done(data []byte, failure *wire.Error) {
	switch {
	case b.promise == nil:
		b.earlyFailure = failure
	case failure != nil:
		b.promise.fail(*failure)
	default:
		b.promise.Resolve(func() goja.Value { return bind.ValueBytes(b.Script, data) })
	}
}
