// Package pgtest gives a Go test a PostgreSQL of its own on loopback, which is
// run from the installed programs and deleted afterwards.
package pgtest

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/jackc/pgx/v5/pgconn"
)

// Password is in every URL. The server asks for it.
const Password = "pg-s3cret"

const timeout = time.Minute

// Server is one PostgreSQL. Starting it takes a second or two, so subtests should share it.
type Server struct {
	t        testing.TB
	bin, dir string
	port     int
	schemas  atomic.Int32

	cmd    *exec.Cmd
	exited chan struct{}
}

// New starts a server. Without PostgreSQL it skips the test, or fails it if CI is set.
func New(t testing.TB) *Server {
	t.Helper()
	s := &Server{t: t, bin: programs()}
	if s.bin == "" || runtime.GOOS != "linux" {
		if os.Getenv("CI") == "true" {
			t.Fatal("PostgreSQL is not installed")
		}
		t.Skip("this needs Linux with PostgreSQL installed")
	}
	// Not t.TempDir, whose parent keeps other users out.
	dir, err := os.MkdirTemp("", "knight-pg-")
	s.must(err)
	s.dir = dir
	t.Cleanup(func() {
		s.Stop()
		_ = os.RemoveAll(dir)
	})
	s.must(os.WriteFile(filepath.Join(dir, "password"), []byte(Password), 0o644))
	initdb := s.command("initdb", "-D", "data", "-U", "knight", "--pwfile", "password", "-A", "password", "-E", "UTF8", "--no-locale", "--no-sync")
	if out, err := initdb.CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, out)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.port = listener.Addr().(*net.TCPAddr).Port
	s.must(listener.Close())
	s.Start()
	return s
}

// programs returns the folder with initdb and postgres, or "".
func programs() string {
	if path, err := exec.LookPath("initdb"); err == nil {
		return filepath.Dir(path)
	}
	if found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb"); len(found) > 0 {
		return filepath.Dir(found[len(found)-1])
	}
	return ""
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func (s *Server) command(name string, args ...string) *exec.Cmd {
	cmd := exec.Command(filepath.Join(s.bin, name), args...)
	s.must(confine(cmd, s.dir))
	return cmd
}

// URL is a value for storage.url.
func (s *Server) URL() string {
	return fmt.Sprintf("postgres://knight:%s@127.0.0.1:%d/postgres?sslmode=disable", Password, s.port)
}

// FreshURL is [Server.URL] with an empty schema of its own. It is safe on any goroutine.
func (s *Server) FreshURL(t testing.TB) string {
	t.Helper()
	schema := fmt.Sprint("test", s.schemas.Add(1))
	if err := Exec(s.URL(), "create schema "+schema); err != nil {
		t.Fatal(err)
	}
	return s.URL() + "&search_path=" + schema
}

// Exec runs SQL on a connection of its own.
func Exec(url, sql string) error {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	conn, err := pgconn.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer conn.Close(ctx)
	return conn.Exec(ctx, sql).Close()
}

// Start follows [Server.Stop], with the same data and port. It returns when the server answers.
func (s *Server) Start() {
	s.t.Helper()
	// Only a crash of the machine would miss fsync.
	cmd := s.command("postgres", "-D", "data", "-h", "127.0.0.1", "-p", fmt.Sprint(s.port), "-k", "",
		"-c", "fsync=off", "-c", "shared_buffers=16MB", "-c", "deadlock_timeout=50ms", "-c", "dynamic_shared_memory_type=mmap")
	var log bytes.Buffer
	cmd.Stderr = &log
	s.must(cmd.Start())
	exited := make(chan struct{})
	s.cmd, s.exited = cmd, exited
	go func() {
		_ = cmd.Wait()
		close(exited)
	}()
	for began := time.Now(); Exec(s.URL(), "select 1") != nil; {
		select {
		case <-exited:
			s.t.Fatalf("PostgreSQL did not start:\n%s", &log)
		case <-time.After(20 * time.Millisecond):
			if time.Since(began) > timeout {
				s.t.Fatal("PostgreSQL does not answer")
			}
		}
	}
}

// Stop ends the server as a crash would, without telling its clients.
func (s *Server) Stop() {
	if s.cmd != nil {
		crash(s.cmd)
		<-s.exited
		s.cmd = nil
	}
}
