package cli

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"strconv"

	"knight/internal/capture/analyser"
	"knight/internal/config"
	"knight/internal/parts"
	"knight/internal/samp/dump"
	"knight/internal/server"
	"knight/internal/text/codepage"
	"knight/internal/tool/check"
)

var inspectCommand = command{
	name:    "inspect",
	summary: "Decode a pcap, a pcapng or a recording into messages. The FILE - is standard input.",
	operand: "FILE",
	setup: func(flags *flag.FlagSet, p *program) action {
		i := &inspection{addons: p.addons, sources: config.Sources{Env: os.Environ(), Flags: map[string]string{}}}
		flags.StringVar(&i.sources.File, "config", "", "the settings `FILE` that names gamemode and code page (default ./config.toml, if there is one)")
		flags.Func("gamemode", "the `PATH` of the gamemode whose typed messages to decode; \"\" for none", func(path string) error {
			i.sources.Flags["server.gamemode"] = path
			return nil
		})
		flags.Func("codepage", "the `NAME` of the players' encoding, such as windows-1251", func(name string) (err error) {
			i.Codepage, err = codepage.Lookup(name)
			return err
		})
		flags.Func("port", "the server's UDP `PORT` in a capture (default: found from the traffic)", portFlag(&i.Port))
		flags.Func("public-port", "the `PORT` that clients dialled, and scramble with (default: found from the traffic)", portFlag(&i.PublicPort))
		flags.BoolVar(&i.json, "json", false, "print JSON lines")
		flags.BoolVar(&i.Acks, "acks", false, "also show acks, and the parts of split messages")
		flags.BoolVar(&i.Hex, "hex", false, "also show the payload of messages that were decoded")
		flags.BoolVar(&i.Passwords, "passwords", false, "show passwords")
		return i.run
	},
}

func portFlag(port *uint16) func(string) error {
	return func(text string) error {
		n, err := strconv.ParseUint(text, 10, 16)
		if err != nil {
			return errors.New("a port is a number up to 65535")
		}
		*port = uint16(n)
		return nil
	}
}

type inspection struct {
	analyser.Options
	sources config.Sources
	addons  server.Addons
	json    bool
}

func (i *inspection) run(path string, out io.Writer) error {
	in := os.Stdin
	if path == "-" {
		path = "standard input"
	} else {
		var err error
		in, err = os.Open(path)
		if err != nil {
			return err
		}
		defer in.Close()
	}
	lines := bufio.NewWriterSize(out, 64<<10)
	file, err := dump.Open(flushFirst{in, lines})
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := i.configure(file.Header); err != nil {
		return err
	}
	format := (*analyser.Entry).AppendText
	if i.json {
		format = (*analyser.Entry).AppendJSON
	}
	summary, err := analyser.Run(file, i.Options, func(e *analyser.Entry) error {
		_, err := lines.Write(format(e, lines.AvailableBuffer()))
		return err
	})
	if err := lines.Flush(); err != nil {
		return err
	}
	fmt.Fprintln(os.Stderr, summary)
	switch {
	case errors.Is(err, dump.ErrTruncated):
		fmt.Fprintf(os.Stderr, "warning: %s: %v\n", path, err)
	case err != nil:
		return fmt.Errorf("%s: %w", path, err)
	}
	if summary.Datagrams == 0 {
		return fmt.Errorf("%s: found no SA-MP traffic; if a capture has some, name the server with -port", path)
	}
	return nil
}

// configure takes the code page from the flag, the recording or the settings,
// and the typed messages from the gamemode.
func (i *inspection) configure(recording *dump.Header) error {
	cfg, err := config.Load(i.sources)
	if err != nil {
		return err
	}
	if i.Codepage == nil && recording != nil && recording.Codepage != "" {
		i.Codepage, err = codepage.Lookup(recording.Codepage)
		if err != nil {
			return fmt.Errorf("the recording's header: %w", err)
		}
	}
	i.Codepage = cmp.Or(i.Codepage, cfg.Server.Codepage)
	if cfg.Server.Gamemode == "" {
		return nil
	}
	// Reading a capture must work without the server's key.
	cfg.Secure = config.Secure{}
	var log bytes.Buffer
	if err := check.Load(cfg, i.addons, &log, func(p parts.Parts) { i.Layouts = p.Mods.Messages.Layouts() }); err != nil {
		fmt.Fprint(os.Stderr, &log)
		return fmt.Errorf("cannot load the gamemode (-gamemode \"\" does without): %w", err)
	}
	return nil
}

// flushFirst shows what has been decoded before it waits on a live capture.
type flushFirst struct {
	io.Reader
	out *bufio.Writer
}

func (f flushFirst) Read(p []byte) (int, error) {
	_ = f.out.Flush() // the writer keeps its error for the next line
	return f.Reader.Read(p)
}
