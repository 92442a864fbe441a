// Package customrpc declares the script functions for custom RPCs, custom packets and their payloads.
package customrpc
