package storage

import "knight/internal/errcode"

// Code says what kind of failure an error is, in the same word on both databases.
type Code = errcode.Code

// The codes. Scripts see them.
const (
	Unique      Code = "unique"
	Constraint  Code = "constraint"
	BadSQL      Code = "sql"
	Conflict    Code = "conflict"
	Aborted     Code = "aborted"
	Timeout     Code = "timeout"
	TooLarge    Code = "too_large"
	QueueFull   Code = "queue_full"
	DiskFull    Code = "disk_full"
	Unavailable Code = "unavailable"
	Format      Code = "format"
)

func failure(code Code, format string, args ...any) error { return code.Errorf(format, args...) }

// CodeOf returns the code of an error of this package, or "".
func CodeOf(err error) Code { return errcode.Of(err) }

// isOutage tells the failures that any other write would meet as well.
func isOutage(err error) bool { return CodeOf(err) == Unavailable || CodeOf(err) == DiskFull }
