package main

import (
	"cmp"
	"slices"
	"strings"
)

// isOptional reports whether a call may leave the parameter out.
func (a *api) isOptional(p param) bool {
	_, optional := optionalOf(p.goType)
	if st := a.findStructure(p.goType); st != nil && !optional {
		return !slices.ContainsFunc(a.allFields(st), func(field param) bool { return field.required })
	}
	return optional || p.fallback != ""
}

func (a *api) paramType(p param) string {
	reader := a.reader(p.goType)
	if reader.integer && p.ported {
		return "Integer"
	}
	return cmp.Or(p.ts, reader.ts)
}

// usage is a statement that calls the function and keeps its results, with %s for its name.
func (a *api) usage(f *function) string {
	var params, results []string
	for _, p := range f.scriptParams() {
		if !a.isOptional(p) {
			params = append(params, p.name)
		}
	}
	for _, r := range f.results {
		results = append(results, r.name)
	}
	target := "{ " + strings.Join(results, ", ") + " }"
	switch {
	case len(results) > 1:
	case f.results[0].goType == "geom.Vec3":
		target = "{ x, y, z }"
	default:
		target = "value"
	}
	return "const " + target + " = %s(" + strings.Join(params, ", ") + ")"
}

// parameters returns a TypeScript parameter list. Declarations cannot show
// defaults, but the reference does.
func (a *api) parameters(f *function, showDefaults bool) string {
	var list []string
	for _, p := range f.scriptParams() {
		if p.variadic {
			list = append(list, "..."+p.name+": "+cmp.Or(p.ts, "unknown[]"))
			continue
		}
		switch ts := a.paramType(p); {
		case showDefaults && p.fallback != "":
			list = append(list, p.name+": "+ts+" = "+p.fallback)
		case a.isOptional(p):
			list = append(list, p.name+"?: "+ts)
		default:
			list = append(list, p.name+": "+ts)
		}
	}
	return strings.Join(list, ", ")
}

func (a *api) resultType(f *function) string {
	var ts string
	switch {
	case f.returns != "":
		return f.returns
	case len(f.results) == 0 && a.canMiss(f):
		ts = "boolean"
	case len(f.results) == 0:
		ts = "void"
	case len(f.results) == 1:
		ts = a.writer(f.results[0].goType).ts
	default:
		var fields []string
		for _, r := range f.results {
			fields = append(fields, r.name+": "+a.writer(r.goType).ts)
		}
		ts = "{ " + strings.Join(fields, "; ") + " }"
	}
	if f.nullable || (a.canMiss(f) && !f.answersBool()) {
		ts += " | null"
	}
	return ts
}

// signature is what follows a function's name in TypeScript.
func (a *api) signature(f *function, showDefaults bool) string {
	return f.generic + "(" + a.parameters(f, showDefaults) + "): " + a.resultType(f)
}

func (a *api) eventSignature(f *function) string {
	var list []string
	for _, p := range f.scriptParams() {
		list = append(list, p.name+": "+cmp.Or(p.ts, a.writer(p.goType).ts))
	}
	return "(handler: (" + strings.Join(list, ", ") + ") => unknown): Handle"
}

func (a *api) fieldType(st *structure, field param) string {
	switch {
	case field.ts != "":
		return field.ts
	case st.kind == "options":
		return a.reader(field.goType).ts
	}
	return a.writer(field.goType).ts
}

func (st *structure) isOptional(field param) bool {
	_, optional := optionalOf(field.goType)
	return optional || (st.kind == "options" && !field.required)
}

// markdown turns the indented examples of a Go comment into fenced ones.
func markdown(doc string) string {
	var blocks []string
	for block := range strings.SplitSeq(doc, "\n\n") {
		if strings.HasPrefix(block, "\t") {
			block = "```js\n" + strings.ReplaceAll(strings.ReplaceAll(block[1:], "\n\t", "\n"), "\t", "  ") + "\n```"
		}
		blocks = append(blocks, block)
	}
	return strings.Join(blocks, "\n\n")
}

// manual is a function's description, with what its directives add to it.
func (f *function) manual() string {
	var ranges []string
	for _, p := range f.params {
		if p.low != "" {
			ranges = append(ranges, "`"+p.name+"` is from "+p.low+" to "+p.high+".")
		}
	}
	return paragraphs(markdown(f.doc), strings.Join(ranges, " "), rules[f.rule].doc)
}

func (p param) manual() string {
	doc := p.doc
	if p.low != "" {
		doc += " From " + p.low + " to " + p.high + "."
	}
	if p.fallback != "" {
		doc += " Default: `" + p.fallback + "`."
	}
	return strings.TrimSpace(doc)
}

func paragraphs(texts ...string) string {
	var all []string
	for _, text := range texts {
		if text != "" {
			all = append(all, text)
		}
	}
	return strings.Join(all, "\n\n")
}
