package analyser

import "knight/internal/samp/query"

func (a *analyser) query(e Entry, datagram []byte) {
	op, body := datagram[query.HeaderSize-1], datagram[query.HeaderSize:]
	name, request, reply := queryLayouts(op)
	l := layout{"Query" + name, request}
	if !e.ToServer {
		l = layout{name + "Reply", reply}
	}
	e.Kind, e.ID, e.Bits = KindQuery, &op, 8*len(body)
	if name == "" {
		l = layout{"UnknownQuery", func(*reader) Fields { return nil }}
	}
	a.read(&e, l, body)
}

func queryLayouts(op byte) (name string, request, reply func(*reader) Fields) {
	switch op {
	case query.OpInfo:
		return "Info", nil, func(r *reader) Fields {
			return Fields{
				{"locked", r.Uint8() != 0}, {"players", r.Uint16()}, {"max_players", r.Uint16()},
				{"name", r.text32()}, {"mode", r.text32()}, {"language", r.text32()},
			}
		}
	case query.OpRules:
		return "Rules", nil, listOf("rules", func(r *reader) Fields { return Fields{{"name", r.text8()}, {"value", r.text8()}} })
	case query.OpClients:
		return "Clients", nil, listOf("players", func(r *reader) Fields { return Fields{{"name", r.text8()}, {"score", int32(r.Uint32())}} })
	case query.OpDetails:
		return "Details", nil, listOf("players", func(r *reader) Fields {
			return Fields{{"id", r.Uint8()}, {"name", r.text8()}, {"score", int32(r.Uint32())}, {"ping", r.Uint32()}}
		})
	case query.OpPing:
		token := func(r *reader) Fields { return Fields{{"token", r.Uint32()}} }
		return "Ping", token, token
	case query.OpLinks:
		return "Extras", nil, func(r *reader) Fields {
			return Fields{{"discord", r.text32()}, {"light_banner", r.text32()}, {"dark_banner", r.text32()}, {"logo", r.text32()}}
		}
	case query.OpRcon:
		return "Rcon", func(r *reader) Fields { return Fields{{"password", r.text16()}, {"text", r.text16()}} },
			func(r *reader) Fields { return Fields{{"text", r.text16()}} }
	}
	return "", nil, nil
}

func listOf(name string, entry func(*reader) Fields) func(*reader) Fields {
	return func(r *reader) Fields { return Fields{{name, r.list(func() Fields { return entry(r) })}} }
}
