package client

// Event is something that happened to the bot: a [Dialog], or one of the
// types below, or of those that concern a [Mod].
// More will be added, so a switch should ignore those that it does not know.
type Event interface{ event() }

// RPC is a custom RPC.
type RPC struct {
	ID      uint8
	Payload []byte
	// Bits is the exact length of the payload.
	Bits int
	// Secure is whether it came sealed.
	Secure bool
}

// Message is a line from the server for the chat box.
type Message struct {
	// Colour is 0xRRGGBBAA.
	Colour uint32
	Text   string
}

// Chat is a line that a player said.
type Chat struct {
	Player int
	Text   string
}

// PlayerJoined tells of another player, also of one who was there first.
type PlayerJoined struct {
	Player int
	Name   string
}

// PlayerLeft tells that another player has gone.
type PlayerLeft struct {
	Player int
	// Reason is 0 for a timeout, 1 if the player quit, and 2 for a kick.
	Reason int
}

// Spawned tells that the server let the bot spawn, and that it did.
type Spawned struct{}

// SpawnRefused tells that the server refused the class or the spawn.
type SpawnRefused struct{}

// Arrived tells that the bot has reached the goal of [Bot.MoveTo].
type Arrived struct{}

// Died tells of the bot's own death.
type Died struct {
	// Killer is 65535 for nobody. Reason is the weapon, or 255.
	Killer, Reason int
}

// GameText is a text in large letters across the screen.
type GameText struct{ Text string }

func (RPC) event()          {}
func (Message) event()      {}
func (Chat) event()         {}
func (PlayerJoined) event() {}
func (PlayerLeft) event()   {}
func (Spawned) event()      {}
func (SpawnRefused) event() {}
func (Arrived) event()      {}
func (Died) event()         {}
func (GameText) event()     {}
func (Dialog) event()       {}
