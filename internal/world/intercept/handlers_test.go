package intercept

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"knight/internal/samp/protocol"
)

// A handler that does not call Intercept would hide its message from all interceptors.
func TestEveryHandlerCallsIntercept(t *testing.T) {
	handler := regexp.MustCompile(`(?ms)^func \([^\n]*\(p \*player\.Player, \w+ \*protocol\.(\w+)\) player\.Rejection \{$(.*?)^\}`)
	files, _ := filepath.Glob("../../*/*/*.go")
	calls := map[string]bool{}
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, found := range handler.FindAllStringSubmatch(string(source), -1) {
			calls[found[1]] = strings.Contains(found[2], "p.Intercept(")
		}
	}
	for spec := range protocol.SentBy(protocol.Client) {
		if !spec.Join && !calls[spec.Name] {
			t.Errorf("the handler of %s does not call Intercept", spec.Name)
		}
	}
}
