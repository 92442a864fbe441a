package main

import (
	"go/ast"
	"slices"
	"strings"
	"unicode"
)

// directives are the //knight: lines of one declaration, as lists of words.
type directives [][]string

func directivesOf(doc *ast.CommentGroup) directives {
	var all directives
	if doc != nil {
		for _, comment := range doc.List {
			if line, ok := strings.CutPrefix(comment.Text, "//knight:"); ok {
				all = append(all, strings.Fields(line))
			}
		}
	}
	return all
}

// kind is the name of the first directive, which says what is declared.
func (d directives) kind() string {
	if len(d) == 0 {
		return ""
	}
	return d[0][0]
}

// subject is the first word after the kind.
func (d directives) subject() string {
	if len(d[0]) < 2 {
		return "general"
	}
	return d[0][1]
}

func (d directives) flag(name string) bool { return slices.Contains(d[0][1:], name) }

// option returns the value of key=value on the first directive.
func (d directives) option(key, fallback string) string {
	for _, word := range d[0][1:] {
		if value, ok := strings.CutPrefix(word, key+"="); ok {
			return value
		}
	}
	return fallback
}

// description turns a Go comment into the script's: "Kick ends ..." becomes
// "Ends ...", and "Filter is a ..." becomes "A ...".
func description(doc *ast.CommentGroup, goName string) string {
	text, named := strings.CutPrefix(strings.TrimSpace(doc.Text()), goName+" ")
	if named {
		text = strings.TrimPrefix(strings.TrimPrefix(text, "is "), "are ")
	}
	return mapFirst(text, unicode.ToUpper)
}

func mapFirst(s string, to func(rune) rune) string {
	if s == "" {
		return ""
	}
	return string(to(rune(s[0]))) + s[1:]
}
