package simulation

// Invariant: each bot's view of the world ends equal to the server's.

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"knight/client"
)

func place(p client.Vec3) string {
	whole := func(v float32) int { return int(math.Floor(float64(v) + 0.5)) }
	return fmt.Sprintf("%d,%d,%d", whole(p.X), whole(p.Y), whole(p.Z))
}

func body(pos client.Vec3, vehicle, seat, skin, team int) string {
	where := place(pos)
	if vehicle != 0 {
		where = fmt.Sprintf("%d/%d", vehicle, seat)
	}
	return fmt.Sprintf("%s skin %d team %d", where, skin, team)
}

// describe must match the function of that name in testdata/world.js.
func (v *visit) describe() (lines []string) {
	add := func(format string, args ...any) { lines = append(lines, fmt.Sprintf(format, args...)) }
	view := v.View()
	me := view.Self
	add("self %s health %v money %d interior %d", body(me.Pos, me.Vehicle, me.Seat, me.Skin, me.Team), math.Ceil(float64(me.Health)), me.Money, me.Interior)
	for _, s := range view.Scoreboard {
		add("score %d %s %d colour %d", s.ID, s.Name, s.Score, s.Colour)
	}
	for _, p := range view.Players {
		add("player %d %s", p.ID, body(p.Pos, p.Vehicle, p.Seat, p.Skin, p.Team))
	}
	for _, car := range view.Vehicles {
		add("vehicle %d %d %s health %v", car.ID, car.Model, place(car.Pos), car.Health)
	}
	for _, o := range view.Objects {
		add("object %d %d %s", o.ID, o.Model, place(o.Pos))
	}
	for _, a := range view.Actors {
		add("actor %d %d %s", a.ID, a.Skin, place(a.Pos))
	}
	for _, p := range view.Pickups {
		add("pickup %d %s", p.Model, place(p.Pos))
	}
	for _, l := range view.Labels {
		add("label %s %s", l.Text, place(l.Pos))
	}
	for _, t := range view.TextDraws {
		add("text %d %s", t.ID, t.Text)
	}
	for _, z := range view.GangZones {
		add("zone %d", z.Colour)
	}
	if c := view.Checkpoint; c != nil {
		add("checkpoint %s", place(c.Pos))
	}
	if d := view.Dialog; d != nil {
		add("dialog %d", d.ID)
	}
	if v.mod.Mod != nil {
		for _, s := range v.mod.Streams() {
			add("stream %s %s of %d paused %t %x", s.Name, s.Type, s.Owner, s.Paused, s.State)
		}
	}
	return lines
}

// checkView pairs the lines off. One that ends in a star leaves its rest open.
func (v *visit) checkView() {
	seen := v.describe()
	var missing []string
	for want := range strings.SplitSeq(v.expectedView, "|") {
		if words := strings.Split(want, " "); words[0] == "vehicle" && v.drove[words[1]] {
			want = strings.Join(words[:3], " ") + " *"
		}
		start, open := strings.CutSuffix(want, "*")
		if i := slices.IndexFunc(seen, func(line string) bool { return line == want || (open && strings.HasPrefix(line, start)) }); i >= 0 {
			seen = slices.Delete(seen, i, i+1)
		} else {
			missing = append(missing, want)
		}
	}
	if len(seen)+len(missing) > 0 {
		v.g.failf("%s (player %d) sees\n%q, and should see\n%q", v.name, v.ID(), seen, missing)
	}
}
