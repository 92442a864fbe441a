package files

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"unicode"
)

const maxPath, maxName = 1024, 255

// checkPath refuses what could name another file than it seems to. A name that
// Windows cannot use is never created, so that the folder can be moved there. On
// other systems, such a file of an older server can still be read and removed.
func checkPath(path string, creating bool) error {
	switch {
	case len(path) > maxPath:
		return badPath.Errorf("the path has %d bytes, and the most is %d", len(path), maxPath)
	case path == "":
		return badPath.Errorf("the path is empty")
	case strings.HasPrefix(path, "/"):
		return withPath(path, badPath.Errorf("a path is relative to the files folder, so it cannot start with /"))
	case strings.Contains(path, `\`):
		return withPath(path, badPath.Errorf(`a path has / between its names, not \`))
	}
	for name := range strings.SplitSeq(path, "/") {
		err := checkName(name)
		if err == nil && (creating || runtime.GOOS == "windows") {
			err = checkOnWindows(name)
		}
		if err != nil {
			return withPath(path, badPath.Errorf("%v", err))
		}
	}
	return nil
}

func checkName(name string) error {
	switch {
	case name == "..":
		return errors.New(`a path cannot have "..", which could leave its folder`)
	case name == "" || name == ".":
		return errors.New(`a name in a path cannot be empty or "."`)
	case len(name) > maxName:
		return fmt.Errorf("a name has %d bytes, and the most is %d", len(name), maxName)
	case strings.ContainsFunc(name, unicode.IsControl):
		return errors.New("a name cannot have a control character")
	case isDraft(name):
		return errors.New("that name is kept for writes that are under way")
	}
	return nil
}

func checkOnWindows(name string) error {
	if i := strings.IndexAny(name, `<>:"|?*`); i >= 0 {
		return fmt.Errorf("a name cannot have %c, which Windows does not allow", name[i])
	}
	if strings.TrimRight(name, ". ") != name {
		return errors.New("a name cannot end in a dot or a space, which Windows drops")
	}
	stem, _, _ := strings.Cut(name, ".")
	stem = strings.ToUpper(strings.TrimRight(stem, " "))
	port := []rune(stem)
	if slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem) ||
		(len(port) == 4 && (stem[:3] == "COM" || stem[:3] == "LPT") && strings.ContainsRune("0123456789¹²³", port[3])) {
		return fmt.Errorf("%s is the name of a device on Windows", stem)
	}
	return nil
}

// trimFolder takes off the slash with which List marks a folder.
func trimFolder(path string) string {
	if path == "/" {
		return path
	}
	return strings.TrimSuffix(path, "/")
}
