package protocol

// RequestScores asks for ScoresAndPings.
//
//knight:message rpc 155 client reliable
type RequestScores struct{}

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
//
//knight:message rpc 155 server
type ScoresAndPings struct {
	Scores []Score
}

func (m *ScoresAndPings) code(c *coder) {
	scores := toEnd(c, &m.Scores, 80, MaxPlayers)
	for i := range scores {
		scores[i].code(c)
	}
}

// ClickPlayer reports a double click on the scoreboard.
//
//knight:message rpc 23 client
type ClickPlayer struct {
	Player uint16
	Source uint8
}

func (m *ClickPlayer) code(c *coder) {
	c.u16(&m.Player)
	c.u8(&m.Source)
}
