package engine

import (
	"net/netip"
	"time"

	"golang.org/x/time/rate"

	"knight/internal/config"
	"knight/internal/machine/throttle"
)

const (
	// Every player is told of each join and quit, and takes 3,100 messages a second at most. Many
	// more joins than this would fill every send queue, and drop the players.
	joinsPerSecond = 50
	// A visitor who joins more often than this counts as repeating.
	visitorJoinsPerMinute, visitorJoinBurst = 2, 3
)

// visitor identifies a player behind an address by how many players that address has already.
// To count as many visitors, an address has to hold as many slots.
type visitor struct {
	addr            netip.Addr
	othersAtAddress int
}

// joinPace limits the joins of all addresses together. Repeating visitors share the allowance
// of one address, which leaves the rest to newcomers.
type joinPace struct {
	perVisitor   *throttle.Keyed[visitor]
	all, repeats *rate.Limiter
}

// newJoinPace scales with limits.connects_per_minute, and is off when that is 0. An empty
// server can always fill at once.
func newJoinPace(cfg *config.Config) *joinPace {
	perAddress, burst := rate.Limit(cfg.Limits.ConnectsPerMinute)/60, max(cfg.Limits.ConnectsPerMinute, cfg.Server.MaxPlayers)
	if perAddress == 0 {
		perAddress = rate.Inf
	}
	return &joinPace{
		perVisitor: throttle.NewKeyed[visitor](visitorJoinsPerMinute/60.0, visitorJoinBurst),
		all:        rate.NewLimiter(max(joinsPerSecond, perAddress), burst), repeats: rate.NewLimiter(perAddress, burst),
	}
}

func (j *joinPace) allow(now time.Time, v visitor) bool {
	return v.addr.IsLoopback() || (j.perVisitor.Allow(now, v) || j.repeats.AllowN(now, 1)) && j.all.AllowN(now, 1)
}
