// Package customrpc tests custom RPCs and packets from a bot to a script and back.
package customrpc
