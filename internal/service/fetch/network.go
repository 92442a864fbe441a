package fetch

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"knight/internal/config"
	"knight/internal/text/textfile"
	"knight/internal/text/weburl"
)

const (
	maxHeaderBytes = 64 << 10
	idleLife       = 30 * time.Second
)

// network makes single round trips, on any goroutine.
type network struct {
	transport *http.Transport
	maxSize   int
}

func newNetwork(cfg config.HTTP) *network {
	return &network{maxSize: cfg.MaxSize, transport: &http.Transport{
		Proxy: http.ProxyFromEnvironment,
		// A dial outlives the request that began it.
		DialContext:            (&net.Dialer{Timeout: cfg.Timeout}).DialContext,
		TLSHandshakeTimeout:    cfg.Timeout,
		ForceAttemptHTTP2:      true,
		DisableCompression:     true, // it would depend on who set Accept-Encoding
		MaxResponseHeaderBytes: maxHeaderBytes,
		MaxIdleConns:           cfg.Parallel,
		MaxIdleConnsPerHost:    cfg.Parallel,
		IdleConnTimeout:        idleLife,
	}}
}

func (n *network) roundTrip(ctx context.Context, r Request) (response Response, err error) {
	defer func() {
		if err != nil && ctx.Err() != nil {
			err = ctx.Err()
		} else if err != nil {
			err = explain(err, r.URL)
		}
	}()
	out, err := outgoing(ctx, r)
	if err != nil {
		return response, err
	}
	in, err := n.transport.RoundTrip(out)
	if err != nil {
		return response, err
	}
	defer in.Body.Close()
	if in.StatusCode < http.StatusOK {
		// Its body would be the bare connection, which no timeout ends.
		return response, fmt.Errorf("it answered with status %d", in.StatusCode)
	}
	_, text, _ := strings.Cut(in.Status, " ")
	response = Response{Status: in.StatusCode, StatusText: text, Header: in.Header}
	if r.isRedirectedBy(response) {
		return response, nil
	}
	response.Body, err = readBody(in.Body, in.Header.Values("Content-Encoding"), n.maxSize)
	return response, err
}

func outgoing(ctx context.Context, r Request) (*http.Request, error) {
	target := weburl.Origin(r.URL) + strictPath(r.URL.Pathname()) + r.URL.Search()
	out, err := http.NewRequestWithContext(ctx, r.Method, target, bytes.NewReader(r.Body))
	if err != nil {
		return nil, err
	}
	out.Header = http.Header{"Accept": {"*/*"}, "Accept-Encoding": {"gzip, deflate"}, "User-Agent": {"Knight"}}
	maps.Copy(out.Header, r.Header)
	return out, nil
}

// strictPath escapes what the URL standard allows and net/url does not. Otherwise
// net/url would escape the whole path again, and turn a player's %2F into a slash.
func strictPath(path string) string {
	var out strings.Builder
	for i := range len(path) {
		_, stray := url.PathUnescape(path[i:min(i+3, len(path))])
		if c := path[i]; c == '|' || c == '^' || (c == '%' && stray != nil) {
			fmt.Fprintf(&out, "%%%02X", c)
		} else {
			out.WriteByte(c)
		}
	}
	return out.String()
}

// explain gives the cause of a failure without the URL.
func explain(err error, u *weburl.URL) error {
	if inner, ok := errors.AsType[*url.Error](err); ok {
		err = inner.Err
	}
	if dns, ok := errors.AsType[*net.DNSError](err); ok {
		return fmt.Errorf("cannot look up %s: %s", dns.Name, dns.Err)
	}
	if op, ok := errors.AsType[*net.OpError](err); ok && op.Op == "proxyconnect" {
		return fmt.Errorf("cannot reach the proxy: %w", op.Err)
	}
	if call, ok := errors.AsType[*os.SyscallError](err); ok {
		return call.Err
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return errors.New("the connection was closed before the response was complete")
	}
	// A program that is not a web server may echo the request, and net/http quotes that.
	text := textfile.WithCertificateFile(err).Error()
	if strings.Contains(text, "malformed") {
		return errors.New("the answer is not well-formed HTTP")
	}
	for _, secret := range []string{u.Search(), u.Pathname()} {
		if len(secret) > 1 {
			text = strings.ReplaceAll(text, secret, "…")
		}
	}
	return errors.New(text)
}
