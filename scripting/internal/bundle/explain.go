package bundle

import (
	"cmp"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"

	"knight/internal/text/suggest"
)

// pathOf returns the file of an esbuild message, if it has one.
func pathOf(message api.Message) (string, bool) {
	if message.Location == nil || strings.HasPrefix(message.Location.File, builtinSpace+":") {
		return "", false
	}
	return filepath.FromSlash(strings.TrimPrefix(message.Location.File, embeddedSpace+":")), true
}

// errorAt places a message in the named file.
func errorAt(name string, at *api.Location, message string) *Error {
	before := at.LineText[:min(at.Column, len(at.LineText))]
	p := Position{File: name, Line: at.Line, Column: len(utf16.Encode([]rune(before))) + 1}
	return &Error{Position: p, Message: message, Excerpt: excerptOfLine(at.LineText, p)}
}

// convert turns an esbuild message into an Error, without advice.
func (r *run) convert(message api.Message) *Error {
	if e, ok := message.Detail.(*Error); ok {
		return e
	}
	text := message.Text
	if r.onDisk() {
		// esbuild quotes other files by their whole path.
		for _, path := range slices.Sorted(maps.Keys(r.hashes)) {
			text = strings.ReplaceAll(text, strconv.Quote(path), strconv.Quote(r.tree.short(path)))
		}
	}
	text = strings.ReplaceAll(text, `"`+embeddedSpace+":", `"`)
	text = strings.ReplaceAll(text, `"`+builtinSpace+":", `"`)
	if message.Location != nil && message.Location.Suggestion != "" && strings.HasPrefix(text, "No matching export") {
		text += hint(message.Location.Suggestion, "%s")
	}
	if path, ok := pathOf(message); ok {
		return errorAt(r.tree.short(path), message.Location, text)
	}
	if at := message.Location; at != nil && at.File != builtinSpace+":"+stubName {
		return errorAt(strings.TrimPrefix(at.File, builtinSpace+":"), at, text)
	}
	return r.entryError(text)
}

// explain returns an esbuild error in words that say what to do, where it can.
func (r *run) explain(message api.Message) *Error {
	e := r.convert(message)
	path, ok := pathOf(message)
	if _, ours := message.Detail.(*Error); ours || !ok {
		return e
	}
	if specifier, ok := unresolved(message); ok {
		e.Message = r.explainImport(path, specifier, message.Location.LineText)
	} else if !utf8.ValidString(message.Location.LineText) {
		// Only tsconfig.json and package.json reach esbuild undecoded.
		e.Message, e.Excerpt = "is not UTF-8; save it as UTF-8", ""
	} else {
		e.Message = cmp.Or(r.syntaxAdvice(path, message), e.Message)
	}
	return e
}

func (r *run) syntaxAdvice(path string, message api.Message) string {
	advice := cmp.Or(octalAdvice(message), pastedAdvice(message))
	if isScript(path) {
		advice = cmp.Or(r.habit(message.Location), advice, wholeFileAdvice(message, r.texts[r.tree.short(path)], loaderFor(path)))
	}
	return advice
}

func unresolved(message api.Message) (specifier string, ok bool) {
	quoted, ok := strings.CutPrefix(message.Text, "Could not resolve ")
	specifier, err := strconv.Unquote(quoted)
	return specifier, ok && err == nil
}

func (r *run) explainImport(importer, specifier, line string) string {
	dir := filepath.Dir(importer)
	notFound := fmt.Sprintf("cannot find %q", specifier)
	switch {
	case backslashInImport.MatchString(line):
		return backslashAdvice
	case isNodeModule(specifier), isNodePackage(specifier) && !InPackage(importer):
		return nodeAdvice(specifier, importer)
	case isRelative(specifier), filepath.IsAbs(specifier):
		return notFound + hint(r.nearestPath(dir, specifier), "%q")
	case strings.HasPrefix(specifier, "knight:"):
		return fmt.Sprintf("there is no built-in module %q here", specifier) +
			suggest.Hint(specifier, slices.Sorted(maps.Keys(r.modules)))
	case specifier == "knight":
		return "Knight's functions are globals; use them without an import"
	}
	if _, ok := r.find(filepath.Join(dir, specifier)); ok {
		return notFound + hint("./"+specifier, "%q")
	}
	if !r.onDisk() {
		return notFound
	}
	name := packageName(specifier)
	if _, installed := findAbove(dir, filepath.Join("node_modules", name, "package.json")); installed {
		return fmt.Sprintf("%s; the package %s is installed, but offers no such module", notFound, name)
	}
	if near := r.nearestPath(filepath.Join(r.project(), "node_modules"), name); near != "" {
		return notFound + hint(near, "%q")
	}
	return fmt.Sprintf("%s; if it is a package, install it with: npm install %s", notFound, name)
}

// dependOnCause adds to the inputs the files in which an error could be fixed.
func (r *run) dependOnCause(message api.Message) {
	path, ok := pathOf(message)
	if !ok || !r.onDisk() {
		return
	}
	r.dependOn(path)
	switch specifier, ok := unresolved(message); {
	case !ok, isNodeModule(specifier):
	case isRelative(specifier):
		r.await(candidates(filepath.Join(filepath.Dir(path), specifier))...)
	case filepath.IsAbs(specifier):
		r.await(candidates(filepath.Clean(specifier))...)
	default:
		// npm writes its lock file last, when the package is whole.
		packages := filepath.Join(r.project(), "node_modules")
		r.await(filepath.Join(packages, packageName(specifier), "package.json"), filepath.Join(packages, ".package-lock.json"))
	}
}

// project returns the folder that npm would install the gamemode's packages in.
func (r *run) project() string {
	if manifest, ok := findAbove(filepath.Dir(r.entry), "package.json"); ok {
		return filepath.Dir(manifest)
	}
	return filepath.Dir(r.entry)
}

func packageName(specifier string) string {
	parts := strings.Split(specifier, "/")
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}

func hint(name, format string) string {
	if name == "" {
		return ""
	}
	return "; did you mean " + fmt.Sprintf(format, name) + "?"
}

// nearestPath corrects each part of a path, typed in dir, that does not
// exist. It returns "" if one is like nothing that is there.
func (r *run) nearestPath(dir, typed string) string {
	if filepath.IsAbs(typed) {
		dir = ""
	}
	parts := strings.Split(filepath.ToSlash(typed), "/")
	upTo := func(n int) string { return filepath.Join(dir, strings.Join(append(parts[:n:n], "."), "/")) }
	corrected := false
	for i, part := range parts {
		if _, err := r.tree.stat(upTo(i + 1)); err == nil {
			continue
		}
		entries, _ := r.tree.list(upTo(i)) // no list, no suggestion
		var names, stems []string
		for _, entry := range entries {
			if name := entry.Name(); !entry.Type().IsRegular() || loaderFor(name) != api.LoaderNone {
				names, stems = append(names, name), append(stems, stem(name))
			}
		}
		nearest, near := suggest.Nearest(stem(part), stems)
		if !near {
			return ""
		}
		parts[i], corrected = names[slices.Index(stems, nearest)], true
	}
	if !corrected {
		return ""
	}
	return strings.Join(parts, "/")
}

// stem drops every extension, as Notepad likes to save "main.js.txt".
func stem(name string) string {
	stem, _, _ := strings.Cut(name, ".")
	return stem
}
