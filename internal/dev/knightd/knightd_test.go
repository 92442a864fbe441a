package knightd

import (
	"strings"
	"testing"
)

func TestServeAndStop(t *testing.T) {
	server := Serve(t, t.TempDir())
	Bot(t, server.Port(), "-name Ann").ExpectExit(0)
	server.Await("Ann")
	server.Kill()
	if err := server.Stop(); err == nil || !strings.Contains(err.Error(), "ended by itself") {
		t.Errorf("Stop of a killed server: got %v", err)
	}
}

func TestLogFindsPanicAcrossWrites(t *testing.T) {
	var l Log
	_, _ = l.Write([]byte("fine\nERR internal error "))
	if err := l.loggedPanic(); err != nil || l.Printed() != "fine\nERR internal error " {
		t.Errorf("got %v and %q", err, l.Printed())
	}
	_, _ = l.Write([]byte("in Knight\nstack\n"))
	l.Take()
	if err := l.loggedPanic(); err == nil || !strings.HasSuffix(err.Error(), "in Knight\nstack") {
		t.Errorf("got %v", err)
	}
}
