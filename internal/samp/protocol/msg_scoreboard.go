package protocol

// RequestScores asks for ScoresAndPings.
type RequestScores struct{}

// Kind implements [Message].
func (*RequestScores) Kind() Kind { return rpc(155) }

func (*RequestScores) code(*coder) {}

// Score is one line of the scoreboard.
type Score struct {
	Player uint16
	Score  int32
	Ping   uint32
}

func (m *Score) code(c *coder) {
	c.u16(&m.Player)
	c.i32(&m.Score)
	c.u32(&m.Ping)
}

// ScoresAndPings fills the scoreboard.
type ScoresAndPings struct {
	Scores []Score
}

// Kind implements [Message].
func (*ScoresAndPings) Kind() Kind { return rpc(155) }

func (m *ScoresAndPings) code(c *coder) {
	scores := toEnd(c, &m.Scores, 80, MaxPlayers)
	for i := range scores {
		scores[i].code(c)
	}
}

// ClickPlayer reports a double click on the scoreboard.
type ClickPlayer struct {
	Player uint16
	Source uint8
}

// Kind implements [Message].
func (*ClickPlayer) Kind() Kind { return rpc(23) }

func (m *ClickPlayer) code(c *coder) {
	c.u16(&m.Player)
	c.u8(&m.Source)
}
