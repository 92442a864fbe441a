package pgtest

import (
	"os"
	"os/exec"
	"os/user"
	"strconv"
	"syscall"
)

// confine makes a command die with the tests, and run as an owner of dir who is not root, which PostgreSQL refuses.
func confine(cmd *exec.Cmd, dir string) error {
	cmd.Dir, cmd.SysProcAttr = dir, &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() != 0 {
		return nil
	}
	nobody, err := user.Lookup("nobody")
	if err != nil {
		return err
	}
	uid, _ := strconv.Atoi(nobody.Uid)
	gid, _ := strconv.Atoi(nobody.Gid)
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
	return os.Chown(dir, uid, gid)
}

// crash is PostgreSQL's immediate shutdown: every process ends at once, and the next start recovers.
func crash(cmd *exec.Cmd) { _ = cmd.Process.Signal(syscall.SIGQUIT) }
