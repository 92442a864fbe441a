package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"knight/internal/text/textfile"
)

// gamemodeTable is the one section whose keys Knight does not declare.
const gamemodeTable = "gamemode"

// Table is the [gamemode] table, or a table in it. A value is a string, bool, int64,
// float64, []any or Table, a time.Time, or one of package toml's local dates and times.
type Table = map[string]any

// decodeGamemode reads the [gamemode] table. owners has an entry for each line on which
// a header or key begins, which says whether that belongs to the table.
func (l *loader) decodeGamemode(text string, owners map[int]bool) error {
	// Other lines are emptied: the decoder is stricter than Knight is with its own sections.
	lines, ours := strings.Split(text, "\n"), false
	for i := range lines {
		if begins, known := owners[i+1]; known {
			ours = begins
		}
		if !ours {
			lines[i] = ""
		}
	}
	var all Table
	// A value of several lines must not depend on the editor's line ends.
	err := toml.Unmarshal([]byte(strings.ReplaceAll(strings.Join(lines, "\n")+"\n", "\r\n", "\n")), &all)
	if bad, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := bad.Position()
		cause := strings.TrimPrefix(bad.Error(), "toml: ")
		// Other messages of the decoder may quote the value, which may be a secret.
		if !strings.Contains(cause, "already") {
			cause = "the value cannot be read; " + textfile.ExplainTOML(lines[min(line, len(lines))-1])
		}
		return fmt.Errorf("%s:%d: %s", l.File, line, cause)
	}
	if err != nil {
		return fmt.Errorf("%s: [%s]: %w", l.File, gamemodeTable, err)
	}
	l.Gamemode, _ = all[gamemodeTable].(Table)
	return nil
}

// checkGamemodeSecrets refuses a secret such as "${TOKEN}", which anyone could guess.
func (l *loader) checkGamemodeSecrets() error {
	for _, secret := range slices.Sorted(slices.Values(l.GamemodeSecrets())) {
		if strings.HasPrefix(secret, "${") && strings.HasSuffix(secret, "}") {
			return fmt.Errorf("%.60s in [%s] is not replaced by a variable's value; give the value itself, or set %s<KEY>",
				secret, gamemodeTable, variablePrefix(gamemodeTable))
		}
	}
	return nil
}

var (
	secretKey = regexp.MustCompile(`(?i:passw|passphrase|secret|token|webhook|credential|apikey|authorization)` +
		`|(?:^|[^a-zA-Z])(?i:(?:key|pass|pwd|pw|pin|auth|salt|pepper|dsn|hook|cookie)s?)(?:$|[^a-z])` +
		`|[a-z](?:Key|KEY|Pass|Pwd|Pin|Auth|Salt|Pepper|Dsn|DSN|Hook|Cookie)s?(?:$|[^a-z])`)
	// Whoever knows such a URL can post with it.
	webhookURL = regexp.MustCompile(`(?i)https?://\S*(?:hook|/bot\d+:)\S*`)
	// tokenInURL matches a part of a URL that is too long to be a word.
	tokenInURL = regexp.MustCompile(`[\w:-]{20,}`)
)

// GamemodeSecrets returns the texts of the [gamemode] table that a log must not show.
func (c *Config) GamemodeSecrets() []string { return secretsIn(c.Gamemode, false) }

func secretsIn(value any, secret bool) (found []string) {
	switch v := value.(type) {
	case Table:
		for key, item := range v {
			found = append(found, secretsIn(item, secret || secretKey.MatchString(key))...)
		}
	case []any:
		for _, item := range v {
			found = append(found, secretsIn(item, secret)...)
		}
	case int64:
		if secret {
			found = append(found, fmt.Sprint(v))
		}
	case string:
		found = webhookURL.FindAllString(v, -1)
		if secret {
			found = append(found, v)
		}
		if secret && strings.Contains(v, "\n") {
			// The log takes a text apart at its line ends.
			found = append(found, strings.Split(v, "\n")...)
		}
		for _, text := range found {
			if strings.Contains(text, "://") {
				found = append(found, tokenInURL.FindAllString(text, -1)...)
			}
		}
	}
	return found
}
