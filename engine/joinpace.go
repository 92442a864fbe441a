package engine

import (
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"knight/internal/config"
	"knight/internal/machine/throttle"
)

const (
	// Every player is told of each join and quit, and takes 3,100 messages a
	// second at most. Much more than this would fill the queues of all, and drop them.
	joinsPerSecond = 50
	// A visitor who tries more often than this keeps coming back.
	usualJoinsPerMinute, usualJoinsAtOnce = 2, 3
)

// visitor tells apart the players behind one address, by how many are there
// before him. To pass for many, an address has to hold as many slots.
type visitor struct {
	addr       netip.Addr
	neighbours int
}

// joinPace limits the joins of all addresses together. Those that keep coming
// back share the allowance of one address, which leaves the rest to newcomers.
type joinPace struct {
	usual        *throttle.Keyed[visitor]
	all, returns *rate.Limiter
}

// newJoinPace follows limits.connects_per_minute, and is lifted with it. An
// empty server can always fill at once.
func newJoinPace(cfg *config.Config) *joinPace {
	perAddress, burst := rate.Limit(cfg.Limits.ConnectsPerMinute)/60, max(cfg.Limits.ConnectsPerMinute, cfg.Server.MaxPlayers)
	if perAddress == 0 {
		perAddress = rate.Inf
	}
	return &joinPace{
		usual: throttle.NewKeyed[visitor](usualJoinsPerMinute/60.0, usualJoinsAtOnce),
		all:   rate.NewLimiter(max(joinsPerSecond, perAddress), burst), returns: rate.NewLimiter(perAddress, burst),
	}
}

func (j *joinPace) allow(now time.Time, v visitor) bool {
	return v.addr.IsLoopback() || (j.usual.Allow(now, v) || j.returns.AllowN(now, 1)) && j.all.AllowN(now, 1)
}
