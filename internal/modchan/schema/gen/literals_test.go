package gen

import (
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"knight/internal/modchan/schema"
)

func escaped(data []byte, form string) string {
	var text strings.Builder
	for _, b := range data {
		fmt.Fprintf(&text, form, b)
	}
	return text.String()
}

func asJSON(v any) string {
	text, _ := json.Marshal(v)
	return string(text)
}

// parts spells the items of an array, or the fields that are present in a record.
func parts(t *schema.Type, v any, member string, literal func(*schema.Type, any) string) string {
	var list []string
	if items, ok := v.([]any); ok {
		for _, item := range items {
			list = append(list, literal(t.Item, item))
		}
	}
	for i, f := range t.Fields {
		if value := v.(schema.Values)[i]; value != nil {
			list = append(list, fmt.Sprintf(member, f.Name, literal(f.Type, value)))
		}
	}
	return strings.Join(list, ",")
}

func luaLiteral(t *schema.Type, v any) string {
	switch v := v.(type) {
	case float64: // a constant -0 would be folded into 0
		return `tonumber"` + asJSON(v) + `"`
	case *big.Int:
		return `"` + v.String() + `"`
	case string:
		return `"` + escaped([]byte(v), `\%03d`) + `"`
	case []byte:
		return `"` + escaped(v, `\%03d`) + `"`
	case []any, schema.Values:
		return "{" + parts(t, v, "[%q]=%s", luaLiteral) + "}"
	}
	return asJSON(v)
}

func tsLiteral(t *schema.Type, v any) string {
	switch v := v.(type) {
	case *big.Int:
		return v.String() + "n"
	case []byte:
		return "new Uint8Array([" + escaped(v, "%d,") + "])"
	case []any:
		return "[" + parts(t, v, "", tsLiteral) + "]"
	case schema.Values:
		return "{" + parts(t, v, "%q:%s", tsLiteral) + "}"
	}
	return asJSON(v)
}

func jsonLiteral(t *schema.Type, v any) string {
	switch v := v.(type) {
	case float64:
		if t.Kind == schema.Float && t.Size == 4 {
			return asJSON(float32(v))
		}
	case []any:
		return "[" + parts(t, v, "", jsonLiteral) + "]"
	case schema.Values:
		return "{" + parts(t, v, "%q:%s", jsonLiteral) + "}"
	}
	return asJSON(v)
}

func (d declarations) cppLiteral(t *schema.Type, v any) string {
	name := d.cppType(t)
	switch v := v.(type) {
	case nil:
		return "std::nullopt"
	case float64:
		return name + "(" + strconv.FormatFloat(v, 'x', -1, 64) + ")"
	case *big.Int:
		return name + "(" + v.String() + "ull)"
	case string:
		if t.Kind == schema.Enum {
			return fmt.Sprintf("%s(%d)", name, slices.Index(t.Choices, v))
		}
		return fmt.Sprintf(`std::string("%s", %d)`, escaped([]byte(v), `\%03o`), len(v))
	case []byte:
		return name + "{" + escaped(v, "%d,") + "}"
	case []any:
		return name + "{" + parts(t, v, "", d.cppLiteral) + "}"
	case schema.Values:
		var list []string
		for i, f := range t.Fields {
			list = append(list, d.cppLiteral(f.Type, v[i]))
		}
		return name + "{" + strings.Join(list, ",") + "}"
	}
	return asJSON(v)
}
