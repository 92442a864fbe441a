package main

import (
	"regexp"
	"strings"
)

const webTitle = "Web: fetch, URL and crypto"

var (
	// declaration matches a top-level declaration in a formatted .d.ts: its comment, code and name.
	declaration = regexp.MustCompile(`(?m)^(?:/\*\*((?s:.*?))\*/\n)?((?:declare \w+|interface|type) (\w+).*\n(?:(?:[ )}].*)\n)*)`)
	commentStar = regexp.MustCompile(`(?m)^ \* ?`)
	lintNote    = regexp.MustCompile(`(?m)^ *// biome-ignore.*\n`)
)

// webPage is the reference of the web's globals, which are declared by hand.
func webPage(declarations string) []byte {
	var c code
	c.line("%s\n# %s\n", pageHeader, webTitle)
	c.line("These have their standard shapes. The details of [HTTP](details/http.md) and [accounts](details/accounts.md) give their limits.")
	last := ""
	for _, m := range declaration.FindAllStringSubmatch(declarations, -1) {
		// A class that is declared in two halves has one heading.
		if !strings.EqualFold(m[3], last) {
			c.line("\n### %s", m[3])
		}
		last = m[3]
		c.line("\n```ts\n%s```", lintNote.ReplaceAllString(strings.TrimPrefix(m[2], "declare "), ""))
		if doc := strings.TrimSpace(commentStar.ReplaceAllString(m[1], "")); doc != "" {
			c.line("\n%s", doc)
		}
	}
	return []byte(c.String())
}
