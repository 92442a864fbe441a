package luamod

import (
	"bufio"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"knight/mods/moonloader"
)

const (
	// requestLimit is in real time. It ends a script that loops without wait.
	requestLimit = 10 * time.Second
	// maxLine bounds one report, of which a result of Eval is the longest.
	maxLine = 64 << 20
)

// process is a LuaJIT that runs standin/host.lua, which describes the lines that pass.
type process struct {
	cmd      *exec.Cmd
	requests io.WriteCloser
	reports  *bufio.Scanner
	// library is a temporary folder with the embedded Lua.
	library string
}

func startProcess(codepage string) (*process, error) {
	name := os.Getenv("LUAJIT")
	if name == "" {
		name = "luajit"
	}
	program, err := exec.LookPath(name)
	if err != nil {
		return nil, fmt.Errorf("a Lua mod needs LuaJIT: install it, or set LUAJIT to its path (%w)", err)
	}
	library, err := os.MkdirTemp("", "knight-lua-")
	if err != nil {
		return nil, err
	}
	p := &process{cmd: exec.Command(program, filepath.Join(library, "standin", "host.lua"), library, codepage), library: library}
	if err := p.start(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(library))
	}
	return p, nil
}

func (p *process) start() (err error) {
	if err := os.CopyFS(p.library, moonloader.Files); err != nil {
		return err
	}
	p.cmd.Stderr = os.Stderr
	p.requests, err = p.cmd.StdinPipe()
	if err != nil {
		return err
	}
	reports, err := p.cmd.StdoutPipe()
	if err != nil {
		return err
	}
	p.reports = bufio.NewScanner(reports)
	p.reports.Buffer(nil, maxLine)
	return p.cmd.Start()
}

func (p *process) write(word string, args ...string) {
	line := []byte(word)
	for _, arg := range args {
		line = hex.AppendEncode(append(line, " x"...), []byte(arg))
	}
	_, _ = p.requests.Write(append(line, '\n')) // if LuaJIT has ended, the next read says so
}

// ask sends a request, and passes each report to take until the request is done.
func (p *process) ask(take func(word string, args []string), word string, args ...string) error {
	watchdog := time.AfterFunc(requestLimit, func() { _ = p.cmd.Process.Kill() })
	defer watchdog.Stop()
	p.write(word, args...)
	for p.reports.Scan() {
		fields := strings.Split(p.reports.Text(), " ")
		if fields[0] == "done" {
			return nil
		}
		for i, field := range fields[1:] {
			data, _ := hex.DecodeString(strings.TrimPrefix(field, "x")) // host.lua writes only hex
			fields[i+1] = string(data)
		}
		take(fields[0], fields[1:])
	}
	if !watchdog.Stop() {
		return fmt.Errorf("the script ran for %v without calling wait, so LuaJIT was stopped", requestLimit)
	}
	return errors.Join(errors.New("LuaJIT has ended"), p.reports.Err())
}

func (p *process) stop() {
	_ = p.cmd.Process.Kill() // it may have ended already
	_ = p.cmd.Wait()
	_ = os.RemoveAll(p.library)
}
