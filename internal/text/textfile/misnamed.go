package textfile

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// missing explains why there is no file at path. The result is fs.ErrNotExist only if nothing
// suggests that there should be one. So a caller with an optional file does not ignore a
// misnamed one.
func missing(path string, notExist error) error {
	if target, err := os.Readlink(path); err == nil {
		return fmt.Errorf("%s is a link to %s, which does not exist", path, target)
	}
	if found := Misnamed(path); found != "" {
		return fmt.Errorf("there is no %s, but there is %q; rename it if it is that file, or else move it away", path, found)
	}
	return notExist
}

// Misnamed returns a file beside path whose name looks like a mistake for path's, or "". Names
// such as config.toml.bak and config.example.toml are not mistakes.
func Misnamed(path string) string {
	dir, want := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(dir)) // a folder that cannot be listed suggests nothing
	for _, entry := range entries {
		if !entry.IsDir() && entry.Name() != want && isMistakeFor(strings.ToLower(entry.Name()), strings.ToLower(want)) {
			return dir + entry.Name()
		}
	}
	return ""
}

var (
	// What browsers and file managers add to the name of a second file.
	copyMark = regexp.MustCompile(` ?\(\d+\)|( -)? copy( \d+)?`)
	// What editors add to a name, or put in the place of its extension.
	editorExtensions = []string{".txt", ".rtf", ".doc", ".docx"}
)

func isMistakeFor(name, want string) bool {
	wantExt := filepath.Ext(want)
	wantStem := strings.TrimSuffix(want, wantExt)
	name = strings.Trim(copyMark.ReplaceAllString(name, ""), ` ."'`)
	// A file with no extension at all may be a program, as "server" is beside server.cfg.
	hadExtension := filepath.Ext(name) != ""
	for ext := filepath.Ext(name); ext != "" && name != want; ext = filepath.Ext(name) {
		if ext != wantExt && !slices.Contains(editorExtensions, ext) {
			// The extension is mistyped. Source files such as bans.js are not that.
			return strings.TrimSuffix(name, ext) == wantStem && isTypo(ext, wantExt)
		}
		name = strings.TrimSuffix(name, ext)
		if ext == wantExt && isTypo(name, wantStem) && !isOtherWord(name, wantStem) {
			return true
		}
	}
	return name == want || name == wantStem && hadExtension
}

// isTypo allows one letter wrong, missing or extra, or the letters in another order.
// A digit or a separator makes another name on purpose, as in config2.
func isTypo(word, want string) bool {
	if strings.ContainsAny(word, "0123456789_-~") {
		return false
	}
	sorted := func(s string) []byte { return slices.Sorted(slices.Values([]byte(s))) }
	return levenshtein.ComputeDistance(word, want) <= 1 || slices.Equal(sorted(word), sorted(want))
}

// isOtherWord reports a different word that is close to a short name, such as bank or vans for bans.
func isOtherWord(name, want string) bool {
	return len(want) <= 4 && !strings.HasPrefix(want, name)
}
