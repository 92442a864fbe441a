package testrunner

import (
	"maps"
	"slices"

	"github.com/dop251/goja"

	"knight/client"
	"knight/internal/samp/fields"
	"knight/internal/samp/protocol"
	"knight/scripting/internal/vm"
)

// stockHistory is how many of the newest messages of each name a test can read.
const stockHistory = 10_000

// stockInbox keeps a bot's stock messages until a test asks for them, so that the others
// never enter JavaScript.
type stockInbox struct {
	unfetched map[string][]client.Stock
	// asked has the names that the test has fetched since their last message.
	asked map[string]bool
}

// add reports whether the test may be waiting for the message.
func (in *stockInbox) add(m client.Stock) (awaited bool) {
	if in.unfetched == nil {
		in.unfetched = map[string][]client.Stock{}
	}
	list := in.unfetched[m.Name]
	in.unfetched[m.Name] = append(list[max(0, len(list)-stockHistory+1):], m)
	awaited = in.asked[m.Name]
	delete(in.asked, m.Name)
	return awaited
}

// StockName returns the name of one of the server's messages, which may be given by its id.
func (b *bot) StockName(nameOrID string) (string, error) {
	spec, err := fields.FindAny(protocol.Server, nameOrID)
	if err != nil {
		return "", err
	}
	return spec.Name, nil
}

// FetchStock returns the fields of the messages of a name that came since the last call.
func (b *bot) FetchStock(name string) goja.Value {
	in := &b.stock
	list := make([]any, len(in.unfetched[name]))
	for i, m := range in.unfetched[name] {
		list[i] = m.Fields()
	}
	delete(in.unfetched, name)
	if in.asked == nil {
		in.asked = map[string]bool{}
	}
	in.asked[name] = true
	return fieldValue(b.trial.script, list)
}

func fieldValue(s *vm.Script, value any) goja.Value {
	switch value := value.(type) {
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = fieldValue(s, item)
		}
		return s.Runtime.NewArray(items...)
	case client.Fields:
		object := s.Runtime.NewObject()
		for _, name := range slices.Sorted(maps.Keys(value)) {
			vm.Define(object, name, fieldValue(s, value[name]))
		}
		return object
	}
	return s.Runtime.ToValue(value)
}
