package admin

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"

	"knight/internal/admin/inspector"
	"knight/internal/parts"
	"knight/internal/text/hextext"
	"knight/internal/world/customrpc"
	"knight/internal/world/player"
	"knight/rpc"
)

// sending is what the send form asks for.
type sending struct {
	Player *int
	ID     int
	Kind   string
	// The payload is Hex, or Fields: an object for the id's typed message. The page sends Fields
	// inside a string, because a browser would round its 64-bit numbers.
	Hex        string
	Fields     json.RawMessage
	Unreliable bool
}

type sent struct {
	Queued bool `json:"queued"`
	// Event says why it was not queued.
	Event *inspector.Event `json:"event,omitempty"`
}

func (s *Server) sendRPC(w http.ResponseWriter, r *http.Request) {
	var request sending
	if !readJSON(w, r, &request) {
		return
	}
	var queued int
	var refusal error
	var records []*inspector.Record
	err := s.loop.run(r.Context(), func() {
		watch := s.inspector.Watch(inspector.Filter{Player: inspector.Any, ID: request.ID})
		defer s.inspector.Leave(watch)
		queued, refusal = request.send(s.parts, callerName(r))
		records, _ = watch.Take()
	})
	if !available(w, err) {
		return
	}
	if refusal != nil {
		http.Error(w, refusal.Error(), http.StatusBadRequest)
		return
	}
	answer := sent{Queued: queued > 0}
	if !answer.Queued && len(records) > 0 { // later records are what its handler sent
		answer.Event = new(records[0].Event())
	}
	writeJSON(w, answer)
}

// send sends as a gamemode does, through the outgoing handlers.
func (r *sending) send(all parts.Parts, by string) (queued int, err error) {
	w := all.World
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
	if w.Paused() {
		return 0, errors.New("the gamemode is loading; try again")
	}
	p := w.Players.Get(*r.Player)
	if p == nil {
		return 0, fmt.Errorf("there is no player %d", *r.Player)
	}
	payload, err := r.payload(all, p)
	if err != nil {
		return 0, err
	}
	if len(payload) > rpc.MaxPayload {
		return 0, fmt.Errorf("the payload has %d bytes, and the most is %d", len(payload), rpc.MaxPayload)
	}
	queued, err = router.SendTo([]*player.Player{p}, uint8(r.ID), payload, customrpc.Delivery{Reliable: !r.Unreliable})
	if err == nil {
		w.Log.Info("payload sent by hand", "by", by, r.Kind, r.ID, "size", len(payload), "player", p.ID, "name", p.Name)
	}
	return queued, err
}

func (r *sending) payload(all parts.Parts, p *player.Player) ([]byte, error) {
	fields := ""
	if json.Unmarshal(r.Fields, &fields) != nil {
		fields = string(r.Fields)
	}
	if fields == "" {
		return hextext.Parse(r.Hex)
	}
	layout := all.Mods.Messages.Layout(uint8(r.ID), p)
	switch {
	case r.Hex != "":
		return nil, errors.New("give hex or fields, not both")
	case layout == nil || r.Kind != "rpc":
		return nil, fmt.Errorf("%s %d has no definition, so give its payload as hex", r.Kind, r.ID)
	}
	return layout.EncodeJSON(fields)
}
