package main

import (
	"encoding/hex"
	"io"
	"testing"
)

func TestLeadingZerosAreNotOctal(t *testing.T) {
	p, err := parseFlags([]string{"-customrpc", "0200", "-rpc1", "010", "-rpc2", "-0x10"}, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	if got := hex.EncodeToString(p.payload); p.id != 200 || p.count != 1 || got != "0a000000f0ffffff" {
		t.Errorf("got %d of RPC %d with %s", p.count, p.id, got)
	}
}
