package fetch

import (
	"bytes"
	"compress/flate"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

const (
	maxCodings = 5
	// codingOverhead is how much larger than the limit a body may be while it is compressed.
	codingOverhead = 64 << 10
)

func errTooLarge(limit int) error {
	return fmt.Errorf("the response is larger than %d bytes (http.max_size)", limit)
}

// readBody undoes the codings that the Content-Encoding headers list, last first.
func readBody(from io.Reader, headers []string, limit int) ([]byte, error) {
	codings := strings.FieldsFunc(strings.ToLower(strings.Join(headers, ",")), func(r rune) bool { return r == ',' || r == ' ' || r == '\t' })
	if len(codings) > maxCodings {
		return nil, fmt.Errorf("the response is compressed more than %d times", maxCodings)
	}
	body := &boundedBuffer{limit: limit}
	if _, err := io.Copy(body, from); err != nil {
		return nil, err
	}
	for _, coding := range slices.Backward(codings) {
		if len(body.data) == 0 { // the answer to a HEAD names a coding too
			break
		}
		packed := body.data
		body = &boundedBuffer{limit: limit}
		err := decompress(body, packed, coding)
		if errors.Is(err, io.ErrUnexpectedEOF) {
			return nil, fmt.Errorf("its %s data is cut short", coding)
		} else if err != nil {
			return nil, err
		}
	}
	if len(body.data) > limit {
		return nil, errTooLarge(limit)
	}
	return body.data, nil
}

func decompress(to io.Writer, packed []byte, coding string) error {
	var from io.Reader = bytes.NewReader(packed)
	switch coding {
	case "gzip", "x-gzip":
		return gunzip(to, packed)
	case "deflate":
		// The standard asks for zlib's header, but some servers send none.
		wrapped, err := zlib.NewReader(from)
		from = wrapped
		if err != nil {
			from = flate.NewReader(bytes.NewReader(packed))
		}
	case "br", "zstd":
		return fmt.Errorf("the response is compressed with %s; only gzip and deflate are read", coding)
	}
	_, err := io.Copy(to, from)
	return err
}

// gunzip reads every member, and passes over stray bytes after the last, as browsers do.
func gunzip(to io.Writer, packed []byte) error {
	from := bytes.NewReader(packed)
	var member gzip.Reader
	for more := true; more; more = bytes.HasPrefix(packed[len(packed)-from.Len():], []byte{0x1f, 0x8b}) {
		if err := member.Reset(from); err != nil {
			return err
		}
		member.Multistream(false)
		if _, err := io.Copy(to, &member); err != nil {
			return err
		}
	}
	return nil
}

// boundedBuffer bounds each layer, so that none can unpack without end.
type boundedBuffer struct {
	data  []byte
	limit int
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if len(b.data)+len(p) > b.limit+codingOverhead {
		return 0, errTooLarge(b.limit)
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
