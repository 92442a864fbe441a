package cluster

import "fmt"

// Code names a failure for programs. Some travel on the wire.
type Code string

// The codes.
const (
	Unavailable   Code = "unavailable"
	Busy          Code = "busy"
	TooLarge      Code = "too_large"
	Timeout       Code = "timeout"
	NoServer      Code = "no_server"
	NoHandler     Code = "no_handler"
	ServerGone    Code = "server_gone"
	Reloaded      Code = "reloaded"
	HandlerFailed Code = "handler_failed"
	BadValue      Code = "bad_value"
)

// Error is why a call failed.
type Error struct {
	Code    Code
	Message string
}

// ErrTooLarge is the failure of a value over [MaxValue].
var ErrTooLarge = &Error{TooLarge, "the value takes over 256 KiB"}

func (e *Error) Error() string { return e.Message }

func failure(code Code, format string, args ...any) *Error {
	return &Error{code, fmt.Sprintf(format, args...)}
}
