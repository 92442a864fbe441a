package main

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"knight/client"
	"knight/internal/modchan/schema"
	"knight/rpc"
)

// layouts are the typed messages that -fields gave, by id.
type layouts map[uint8]*schema.Message

func (l layouts) add(text string) error {
	digits, fields, ok := strings.Cut(text, "=")
	id, err := strconv.Atoi(digits)
	if !ok || err != nil {
		return errors.New(`give an id and its fields, as in 210={"item":"u32"}`)
	}
	if err := rpc.CheckID(id); err != nil {
		return err
	}
	tree, err := schema.ParseJSON(fields)
	if err == nil {
		l[uint8(id)], err = schema.Compile(uint8(id), fmt.Sprint("RPC", id), 1, tree)
	}
	return err
}

func (l layouts) encode(id uint8, value string) ([]byte, error) {
	if l[id] == nil {
		return nil, fmt.Errorf("-message needs -fields for RPC %d", id)
	}
	payload, err := l[id].EncodeJSON(value)
	if err != nil {
		return nil, fmt.Errorf("-message: %w", err)
	}
	return payload, nil
}

// describe shows a packet as JSON if it fits its layout, or else raw.
func (l layouts) describe(packet client.RPC) string {
	m := l[packet.ID]
	if m == nil {
		return describe("RPC", packet)
	}
	value, err := m.DecodeJSON(packet.Payload)
	if err != nil {
		return describe("RPC", packet) + "; it does not fit -fields"
	}
	// JSON leaves some control characters as they are, and this goes to a terminal.
	var line strings.Builder
	for _, r := range value {
		if r >= 0x7f && r < 0xa0 {
			fmt.Fprintf(&line, `\u%04x`, r)
		} else {
			line.WriteRune(r)
		}
	}
	return fmt.Sprintf("received RPC %d: %s", packet.ID, &line)
}
