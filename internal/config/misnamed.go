package config

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"knight/internal/text/textfile"
)

// A settings file that is passed over leaves the server without its passwords,
// so a file that was probably meant stops the start.

// otherNames are what people call the settings file by mistake.
var otherNames = []string{"knight.toml", "knightd.toml", "server.toml", "settings.toml", "config.ini", "config.cfg", "config.conf"}

// checkNoOtherFile is for a working folder without the default file.
func checkNoOtherFile() error {
	const orDefaults = "To run without a settings file, make an empty " + defaultFile
	entries, _ := os.ReadDir(".") // a folder that cannot be listed suggests nothing
	for _, entry := range entries {
		switch name := strings.TrimSuffix(strings.ToLower(entry.Name()), ".txt"); {
		case entry.IsDir():
		case slices.Contains(otherNames, name):
			return fmt.Errorf("there is no %s, but there is %q; rename it, or name it with -config. %s", defaultFile, entry.Name(), orDefaults)
		case name == "server.cfg" || name == "config.json" && isOpenMPs(entry.Name()):
			return fmt.Errorf("there is no %s, and Knight does not run on %s; knightd init -from %[2]s takes over its settings. %s", defaultFile, entry.Name(), orDefaults)
		}
	}
	return nil
}

func isOpenMPs(name string) bool {
	data, _ := textfile.ReadFile(name, maxFileSize) // what cannot be read is not known to be one
	return bytes.Contains(data, []byte(`"max_players"`)) || bytes.Contains(data, []byte(`"rcon"`))
}

// checkNoNewerTwin catches an edit that "Save as" has put beside the default file.
func checkNoNewerTwin() error {
	read, err := os.Stat(defaultFile)
	if err != nil {
		return err
	}
	entries, _ := os.ReadDir(".") // as above
	for _, entry := range entries {
		if !slices.Contains([]string{defaultFile, defaultFile + ".txt", defaultFile + ".toml"}, strings.ToLower(entry.Name())) {
			continue
		}
		if twin, err := os.Stat(entry.Name()); err == nil && twin.ModTime().After(read.ModTime()) {
			return fmt.Errorf("%q was saved later than %s, which is the file that Knight reads; keep one of them, as %[2]s", entry.Name(), defaultFile)
		}
	}
	return nil
}

// isOldServers recognises a config.json or server.cfg that was renamed, or named with -config.
func isOldServers(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{\n") || strings.Contains(text, "\ngamemode0 ")
}
