package main

import (
	"fmt"
	"html"
	"slices"
	"strings"
)

// The chart's measures, in pixels.
const (
	chartWidth, chartTop = 860, 44
	barsLeft, barsWidth  = 290, 360
	barHeight, pairPitch = 15, 46
)

// chart draws a pair of bars for each figure whose target is a ratio, each pair on its own scale.
func (r *results) chart() string {
	lines := slices.DeleteFunc(slices.Clone(r.Lines), func(l line) bool {
		return !l.Target.OfRatio || l.Aside || len(l.Ratios) == 0 || len(l.Knight) == 0 || len(l.Theirs) == 0
	})
	height := chartTop + pairPitch*len(lines)
	var svg strings.Builder
	put := func(format string, args ...any) { fmt.Fprintf(&svg, format+"\n", args...) }
	put(`<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d" role="img" font-family="system-ui, sans-serif" font-size="13" fill="#1f2328">`, chartWidth, height)
	put(`<title>Knight's figures beside what each is compared with</title>`)
	put(`<rect width="100%%" height="100%%" fill="#fff"/>`)
	put(`<text x="%d" y="22" fill="#59636e">Shorter is better. Medians of %d rounds.</text>`, barsLeft, len(r.Rounds))
	for i, l := range lines {
		y, ours, theirs := chartTop+pairPitch*i, median(l.Knight), median(l.Theirs)
		scale := barsWidth / max(ours, theirs)
		put(`<text x="%d" y="%d" text-anchor="end">%s</text>`, barsLeft-12, y+barHeight+5, html.EscapeString(l.Name))
		bar := func(y int, value float64, colour, who string) {
			put(`<rect x="%d" y="%d" width="%.1f" height="%d" fill="%s"/>`, barsLeft, y, max(value*scale, 1), barHeight, colour)
			put(`<text x="%.1f" y="%d">%s</text>`, barsLeft+value*scale+7, y+barHeight-3, html.EscapeString(who+": "+number(value)+" "+l.Unit))
		}
		bar(y, ours, "#2f6fde", "Knight")
		bar(y+barHeight+2, theirs, "#b4bcc6", l.Versus)
	}
	put(`</svg>`)
	return svg.String()
}
