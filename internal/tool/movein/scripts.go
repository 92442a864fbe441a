package movein

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"knight/internal/config"
)

const sideScriptsKey = "pawn.side_scripts"

var folderName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_+-]*$`)

// takeScripts gives each filterscript a folder, and its place in server.scripts.
func (s *Server) takeScripts(e entry) {
	s.Scripts = nil
	list, _, _ := strings.Cut(e.value, "#")
	for _, old := range strings.Fields(list) {
		name := strings.TrimSuffix(strings.ToLower(path.Base(strings.ReplaceAll(old, `\`, "/"))), ".amx")
		folder := "scripts/" + name
		if !folderName.MatchString(name) || name == "gamemode" || slices.Contains(s.Scripts, folder) || len(s.Scripts) == config.MaxScripts {
			s.notCarried("%s: %s: Knight runs no Pawn; port %.200q to a script with another name, and add that to server.scripts", s.place(e), e.key, old)
			continue
		}
		s.Scripts = append(s.Scripts, folder)
	}
	s.Settings["server.scripts"] = strings.Join(s.Scripts, ",")
	if s.Scripts == nil {
		delete(s.Settings, "server.scripts")
		if strings.TrimSpace(list) == "" {
			s.alike = append(s.alike, e.key)
		}
		return
	}
	s.notCarried("%s: %s: Knight runs no Pawn; port %.200q to the empty scripts in server.scripts: %s", s.place(e), e.key, e.value, strings.Join(s.Scripts, ", "))
}
