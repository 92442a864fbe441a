// Package web provides the globals that scripts know from browsers, such as fetch,
// URL, crypto and TextDecoder.
package web
