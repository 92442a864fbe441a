package ban

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"knight/internal/text/textfile"
)

// findFault reads a ban file again, piece by piece, and returns its first fault with the line.
// If it finds none, it returns fallback.
func findFault(text string, version int, fallback error) error {
	if err := textfile.CheckJSON(text); err != nil {
		return err
	}
	if strings.HasPrefix(strings.TrimSpace(text), "[") {
		return errors.New(`it must be one JSON object, with "version" and "bans"; a list is open.mp's format, which knightd init -from takes over`)
	}
	if err := checkMembers[document](textfile.Whole(text), "bans"); err != nil {
		return err
	}
	for list := range textfile.Whole(text).Items() {
		if list.Name != "bans" {
			continue
		}
		if !strings.HasPrefix(list.JSON, "[") {
			return &textfile.Error{Line: list.Line, Reason: `"bans" must be a list, in [ and ]`}
		}
		for item := range list.Items() {
			if err := checkRecord(item, version); err != nil {
				return err
			}
		}
	}
	return fallback
}

func checkRecord(item textfile.Item, version int) error {
	if err := checkMembers[record](item, ""); err != nil {
		return err
	}
	var r record
	err := decodeStrictly(item.JSON, &r)
	if err == nil {
		_, err = r.entry(version)
	}
	if err != nil {
		return &textfile.Error{Line: item.Line, Reason: err.Error()}
	}
	return nil
}

// checkMembers decodes each member of an object alone as a T, to find the one at fault. It
// skips the value of the member named except.
func checkMembers[T any](object textfile.Item, except string) error {
	if !strings.HasPrefix(strings.TrimSpace(object.JSON), "{") {
		return &textfile.Error{Line: object.Line, Reason: "one JSON object, in { and }, must stand here"}
	}
	seen := map[string]bool{}
	for member := range object.Items() {
		if seen[member.Name] {
			return &textfile.Error{Line: member.Line, Reason: fmt.Sprintf("%.60q comes twice in one object", member.Name)}
		}
		seen[member.Name] = true
		if except != "" && member.Name == except {
			continue
		}
		name, _ := json.Marshal(member.Name) // a string always encodes
		err := decodeStrictly(fmt.Sprintf("{%s:%s}", name, member.JSON), new(T))
		if kind, wrong := errors.AsType[*json.UnmarshalTypeError](err); wrong {
			return &textfile.Error{Line: member.Line, Reason: fmt.Sprintf("%s cannot be a JSON %s", name, kind.Value)}
		}
		if err != nil {
			return &textfile.Error{Line: member.Line, Reason: strings.TrimPrefix(err.Error(), "json: ")}
		}
	}
	return nil
}
