package usage

import (
	"errors"
	"os"
	"os/exec"
	"testing"

	"golang.org/x/sys/unix"
)

func TestAProcessThatHasEndedIsNotAnIdleOne(t *testing.T) {
	if u, err := Of(os.Getpid()); err != nil || u.CPU <= 0 || u.Private <= 0 || u.Resident < u.Private {
		t.Errorf("got %+v and %v for this one", u, err)
	}
	child := exec.Command("true")
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	defer func() { _ = child.Wait() }()
	for errors.Is(unix.Waitid(unix.P_PID, child.Process.Pid, new(unix.Siginfo), unix.WEXITED|unix.WNOWAIT, nil), unix.EINTR) {
	}
	if u, err := Of(child.Process.Pid); !errors.Is(err, unix.ESRCH) {
		t.Errorf("got %+v and %v", u, err)
	}
}
