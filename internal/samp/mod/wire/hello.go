package wire

import "fmt"

// The ops of the greeting.
const (
	OpHello      Op = 0x01
	OpWelcome    Op = 0x02
	OpRefusal    Op = 0x03
	OpGoodbye    Op = 0x04
	OpCommands   Op = 0x05
	OpMismatches Op = 0x06
)

// MaxName is the length of the longest name.
const MaxName = 64

// CheckName says why text cannot name a mod, a capability, a call or a blob.
// Names are safe in a log, and as keys.
func CheckName(text string) error {
	ok := len(text) > 0 && len(text) <= MaxName
	for _, r := range text {
		ok = ok && (r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' || r >= '0' && r <= '9' || r == '_' || r == '-' || r == '.' || r == ':')
	}
	if !ok {
		return fmt.Errorf("a name is 1 to %d of the characters A-Z a-z 0-9 _ - . : and %.70q is not", MaxName, text)
	}
	return nil
}

// Hello introduces a mod. It has the slot NoMod.
type Hello struct {
	Name, Version string
	Capabilities  []string
	Definitions   []Definition
}

// Definition is one version of a typed message that a mod knows.
type Definition struct {
	ID      uint8
	Name    string
	Version uint8
	Digest  uint32
}

// Op implements [Frame].
func (*Hello) Op() Op { return OpHello }

// Code implements [Frame].
func (f *Hello) Code(c *Coder) {
	c.S8(&f.Name)
	c.S8(&f.Version)
	List(c, &f.Capabilities, c.S8)
	List(c, &f.Definitions, func(d *Definition) {
		c.U8(&d.ID)
		c.S8(&d.Name)
		c.U8(&d.Version)
		c.U32(&d.Digest)
	})
}

// Check says why a server would refuse this hello as invalid.
func (f *Hello) Check() error {
	const maxList = 255
	if len(f.Version) > MaxName {
		return fmt.Errorf("a version has at most %d bytes, and this one has %d", MaxName, len(f.Version))
	}
	if len(f.Capabilities) > maxList || len(f.Definitions) > maxList {
		return fmt.Errorf("a mod has at most %d capabilities, and as many definitions", maxList)
	}
	for _, name := range f.Capabilities {
		if err := CheckName(name); err != nil {
			return err
		}
	}
	for _, d := range f.Definitions {
		if err := CheckName(d.Name); err != nil {
			return err
		}
	}
	return CheckName(f.Name)
}

// Welcome answers a hello. Its slot is the mod's from now on.
type Welcome struct {
	Name       string
	Mismatches []Mismatch
}

// Mismatch is a definition on which the two ends disagree.
type Mismatch struct {
	ID           uint8
	Name, Reason string
}

// Op implements [Frame].
func (*Welcome) Op() Op { return OpWelcome }

// Code implements [Frame].
func (f *Welcome) Code(c *Coder) {
	c.S8(&f.Name)
	codeMismatches(c, &f.Mismatches)
}

// Mismatches replaces the list of a welcome, once that is no longer true.
type Mismatches struct{ List []Mismatch }

// Op implements [Frame].
func (*Mismatches) Op() Op { return OpMismatches }

// Code implements [Frame].
func (f *Mismatches) Code(c *Coder) { codeMismatches(c, &f.List) }

func codeMismatches(c *Coder, list *[]Mismatch) {
	List(c, list, func(m *Mismatch) {
		c.U8(&m.ID)
		c.S8(&m.Name)
		c.S8(&m.Reason)
	})
}

// Refusal answers a hello that got no slot. It has the slot NoMod.
type Refusal struct{ Name, Reason string }

// Op implements [Frame].
func (*Refusal) Op() Op { return OpRefusal }

// Code implements [Frame].
func (f *Refusal) Code(c *Coder) {
	c.S8(&f.Name)
	c.S8(&f.Reason)
}

// Goodbye gives a slot up.
type Goodbye struct{}

// Op implements [Frame].
func (*Goodbye) Op() Op { return OpGoodbye }

// Code implements [Frame].
func (*Goodbye) Code(*Coder) {}

// Commands is a page of the chat commands that the player may use. The pages
// up to one without More replace the list that a mod had.
type Commands struct {
	More     bool
	Commands []Command
}

// Command is one chat command. Its names have no slash.
type Command struct {
	Name               string
	Aliases            []string
	Usage, Description string
}

// Op implements [Frame].
func (*Commands) Op() Op { return OpCommands }

// Code implements [Frame].
func (f *Commands) Code(c *Coder) {
	c.Bool(&f.More)
	List(c, &f.Commands, func(command *Command) {
		c.S8(&command.Name)
		List(c, &command.Aliases, c.S8)
		c.S8(&command.Usage)
		c.S8(&command.Description)
	})
}
