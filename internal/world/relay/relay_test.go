package relay_test

import (
	"testing"
	"time"

	"knight/internal/dev/worldtest"
	"knight/internal/samp/protocol"
)

// places returns the x of each sync that a client has been relayed.
func places(c *worldtest.Client) (xs []float32) {
	for _, sync := range worldtest.Take[protocol.RelayedOnFootSync](c) {
		xs = append(xs, sync.Pos.X)
	}
	return xs
}

func TestOnlyViewersGetASyncAndOnlyOnce(t *testing.T) {
	g := worldtest.New(t)
	far := g.Spawn(2000)
	ann, bob := g.Pair()
	ann.Do(worldtest.OnFoot(1))
	g.Wait(100 * time.Millisecond)
	bob.Do(worldtest.OnFoot(2))
	g.Wait(100 * time.Millisecond)
	worldtest.Equal(t, [][]float32{places(ann), places(bob), places(far)}, [][]float32{{2}, {1}, nil})
}

func TestABurstIsRelayedAsItsLastTwoSyncs(t *testing.T) {
	g := worldtest.New(t)
	ann, bob := g.Pair()
	for x := range 4 {
		ann.Do(worldtest.OnFoot(float32(x)))
	}
	g.Wait(100 * time.Millisecond)
	worldtest.Equal(t, places(bob), []float32{2, 3})
}
