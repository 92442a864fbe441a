package config

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"knight/internal/text/textfile"
)

// Ignoring a misnamed settings file would leave the server without its passwords, so such a
// file stops the start.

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
		case name == "server.cfg" || name == "config.json" && isOpenMPConfig(entry.Name()):
			return fmt.Errorf("there is no %s, and Knight does not run on %s; knightd init -from %[2]s takes over its settings. %s", defaultFile, entry.Name(), orDefaults)
		}
	}
	return nil
}

func isOpenMPConfig(name string) bool {
	data, _ := textfile.ReadFile(name, maxFileSize) // what cannot be read is not known to be one
	return bytes.Contains(data, []byte(`"max_players"`)) || bytes.Contains(data, []byte(`"rcon"`))
}

// checkNoNewerCopy catches an edit that "Save as" has put beside the default file.
func checkNoNewerCopy() error {
	read, err := os.Stat(defaultFile)
	if err != nil {
		return err
	}
	entries, _ := os.ReadDir(".") // as above
	for _, entry := range entries {
		if !slices.Contains([]string{defaultFile, defaultFile + ".txt", defaultFile + ".toml"}, strings.ToLower(entry.Name())) {
			continue
		}
		if other, err := os.Stat(entry.Name()); err == nil && other.ModTime().After(read.ModTime()) {
			return fmt.Errorf("%q was saved later than %s, which is the file that Knight reads; keep one of them, as %[2]s", entry.Name(), defaultFile)
		}
	}
	return nil
}

// isOtherServersConfig recognises a config.json or server.cfg that was renamed, or named with -config.
func isOtherServersConfig(text string) bool {
	return strings.HasPrefix(strings.TrimSpace(text), "{\n") || strings.Contains(text, "\ngamemode0 ")
}
