package mods

import (
	"testing"
	"time"

	"knight/internal/dev/harness"
)

func TestSecureStreamsAreOnlyForSecureMods(t *testing.T) {
	r := newSecureRig(t, streamsPrelude+`DefineModStream("car", { secure: true, transferable: true, lag_after_ms: 0 });`)
	bot, mod := r.joinAnn()
	ann, bob := streamMod{mod, bot}, joinWatching(r.Harness, "Bob", "car")

	r.Do(bob.StartStream(10, "car", nil))
	r.Do(ann.StartStream(10, "car", []byte{1}))
	r.Do(ann.WriteStream("1:10", []byte{2}))
	r.Do(ann.TransferStream("1:10", 1))
	harness.Equal(t, bob.events(), "refused start not_secure")
	harness.Equal(t, ann.events(), "begin 1:10 of 0 [01] mine", "refused transfer no_receiver")

	// Bob's other mod stays plain, though Bob is secure.
	other := helloWatching(r.Harness, bob.bot, "other", "car")
	r.Do(bob.Secure(r.as("bob")))
	r.Net.Run(2 * time.Second)
	harness.Equal(t, bob.events(), "begin 1:10 of 0 [02]")
	harness.Equal(t, other.Streams())
	r.Expect(`TransferModStream("1:10", 1)`, `true`)
}

func TestAReloadMakesAStreamTypeSecure(t *testing.T) {
	r := newSecureRig(t, `DefineModStream("car", { lag_after_ms: 0 });`)
	_, ann := r.joinAnn()
	bob := joinWatching(r.Harness, "Bob", "car")
	r.Do(ann.StartStream(10, "car", nil))
	r.Do(bob.StartStream(10, "car", nil))
	r.Expect(`GetModStreamViewers("1:10")`, `[1]`)

	r.Save(`DefineModStream("car", { secure: true, lag_after_ms: 0 });`)
	r.Reload()
	harness.Equal(t, bob.Streams())
	r.Expect(`[GetModStreams(), GetModStreamViewers("1:10")]`, `[["1:10"],[]]`)
}
