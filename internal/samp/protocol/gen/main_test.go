package main

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestGeneratedFilesAreCurrent(t *testing.T) {
	const root = "../../../.."
	files, err := generate(root)
	if err != nil {
		t.Fatal(err)
	}
	for path, want := range files {
		got, err := os.ReadFile(filepath.Join(root, path))
		if err != nil || !bytes.Equal(got, want) {
			t.Errorf("%s is stale (%v): run go generate ./%s", path, err, protocolDir)
		}
	}
}

func TestBadDeclarationsAreExplained(t *testing.T) {
	const first = "package protocol\n\n//knight:message rpc 1 client\ntype A struct{}\n\n"
	for declaration, want := range map[string]string{
		"//knight:message rpc 1 client\ntype B struct{}":      "A and B are both rpc 1 from one sender",
		"//knight:message rpc 256 client\ntype B struct{}":    "msg_a.go:6:1: the id 256 is not from 0 to 255",
		"//knight:message rpc 2 player\ntype B struct{}":      "the sender player is neither",
		"//knight:message rpc 2 client fast\ntype B struct{}": "unknown option fast",
		"//knight:message sync 2 client\ntype B struct{}":     "needs rpc or packet",
		"//knight:message rpc 2 client\n\ntype B struct{}":    "directly above a type",
	} {
		_, err := read(fstest.MapFS{
			protocolDir + "/msg_a.go": {Data: []byte(first + declaration)},
			rakNetIDs:                 {Data: []byte("package raknet")},
		})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", declaration, err, want)
		}
	}
}
