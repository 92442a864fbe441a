// Package bind holds what the other packages of the API share: conversions between
// JavaScript and Go values, handles, promises, and the list of globals.
package bind
