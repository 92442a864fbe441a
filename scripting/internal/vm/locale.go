package vm

import "github.com/dop251/goja"

// ignoreLocales mends toLocaleString of numbers. goja's is toString by another
// name, which takes "en-US" for a radix and throws.
var ignoreLocales = goja.MustCompile("", `for (const { prototype } of [Number, BigInt]) {
	const { toString } = prototype;
	prototype.toLocaleString = { toLocaleString() { return toString.call(this) } }.toLocaleString;
}`, true)
