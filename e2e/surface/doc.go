// Package surface tests that Knight still has every public name and shape that the .txt files
// here record. docs/internals/compatibility.md explains the promise.
package surface
