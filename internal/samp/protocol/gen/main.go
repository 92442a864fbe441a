// Gen writes the table of messages, and package rpc's names of stock ids, under
// the folder that it is given. The comment of package protocol describes its input.
package main

import (
	"log"
	"os"
	"path/filepath"
)

const (
	protocolDir = "internal/samp/protocol"
	rakNetIDs   = "internal/samp/raknet/ids.go"
)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: gen ROOT")
	}
	root := os.Args[1]
	files, err := generate(root)
	if err != nil {
		log.Fatal(err)
	}
	for path, text := range files {
		if err := os.WriteFile(filepath.Join(root, path), text, 0o644); err != nil {
			log.Fatal(err)
		}
	}
}

// generate returns the generated files by their paths under root.
func generate(root string) (map[string][]byte, error) {
	s, err := read(os.DirFS(root))
	if err != nil {
		return nil, err
	}
	table, err := s.table()
	if err != nil {
		return nil, err
	}
	names, err := s.names()
	return map[string][]byte{protocolDir + "/table_gen.go": table, "rpc/stock_gen.go": names}, err
}
