package admin

import (
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"knight/internal/world"
	"knight/internal/world/custom"
	"knight/internal/world/player"
	"knight/rpc"
)

// sending is what the send form asks for.
type sending struct {
	Player *int
	ID     int
	Kind   string
	// The payload is Hex, or Fields: an object for the id's definition. The page
	// sends that within a text, since a browser would round its 64-bit numbers.
	Hex        string
	Fields     json.RawMessage
	Unreliable bool
}

type sent struct {
	Queued bool `json:"queued"`
}

func (s *Server) sendRPC(w http.ResponseWriter, r *http.Request) {
	var request sending
	if !readJSON(w, r, &request) {
		return
	}
	var queued int
	var refusal error
	if !available(w, s.loop.run(r.Context(), func() { queued, refusal = request.send(s.world, callerName(r)) })) {
		return
	}
	if refusal != nil {
		http.Error(w, refusal.Error(), http.StatusBadRequest)
		return
	}
	writeJSON(w, sent{queued > 0})
}

// send goes the way of a gamemode's own, past its outgoing handlers.
func (r *sending) send(w *world.World, by string) (queued int, err error) {
	router, check := w.RPC, rpc.CheckID
	switch r.Kind {
	case "", "rpc":
		r.Kind = "rpc"
	case "packet":
		router, check = w.Packets, rpc.CheckPacketID
	default:
		return 0, fmt.Errorf("kind must be rpc or packet, got %q", r.Kind)
	}
	if err := check(r.ID); err != nil {
		return 0, err
	}
	if r.Player == nil {
		return 0, errors.New("say which player gets it")
	}
	p := w.Players.Get(*r.Player)
	if p == nil {
		return 0, fmt.Errorf("there is no player %d", *r.Player)
	}
	if w.Paused {
		return 0, errors.New("the gamemode is loading; try again")
	}
	payload, err := r.payload(w, p)
	if err != nil {
		return 0, err
	}
	if len(payload) > rpc.MaxPayload {
		return 0, fmt.Errorf("the payload has %d bytes, and the most is %d", len(payload), rpc.MaxPayload)
	}
	if queued, err = router.SendTo([]*player.Player{p}, uint8(r.ID), payload, custom.Delivery{Reliable: !r.Unreliable}); err == nil {
		w.Log.Info("payload sent by hand", "by", by, r.Kind, r.ID, "size", len(payload), "player", p.ID, "name", p.Name)
	}
	return queued, err
}

func (r *sending) payload(w *world.World, p *player.Player) ([]byte, error) {
	fields := ""
	if json.Unmarshal(r.Fields, &fields) != nil {
		fields = string(r.Fields)
	}
	if fields == "" {
		payload, err := hex.DecodeString(strings.Join(strings.Fields(r.Hex), ""))
		if err != nil {
			return nil, errors.New("hex takes two digits for each byte, as in 2a 00 ff")
		}
		return payload, nil
	}
	layout := w.Messages.Layout(uint8(r.ID), p)
	switch {
	case r.Hex != "":
		return nil, errors.New("give hex or fields, not both")
	case layout == nil || r.Kind != "rpc":
		return nil, fmt.Errorf("%s %d has no definition, so give its payload as hex", r.Kind, r.ID)
	}
	return layout.EncodeJSON(fields)
}
