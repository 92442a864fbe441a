package fetch

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"

	"knight/internal/config"
	"knight/internal/text/weburl"
)

// FuzzResponse has a site answer with any bytes, over a pipe, and hang up.
func FuzzResponse(f *testing.F) {
	const limit, secret = 100, "/hook/token"
	const ok = "HTTP/1.1 200 OK\r\n"
	var gzipped, deflated bytes.Buffer
	for _, w := range []io.WriteCloser{gzip.NewWriter(&gzipped), zlib.NewWriter(&deflated)} {
		_, _ = w.Write(make([]byte, 50*limit))
		_ = w.Close()
	}
	for _, answer := range []string{
		ok + "Content-Length: 2\r\n\r\nhi",
		ok + "Transfer-Encoding: chunked\r\nTrailer: A\r\n\r\n2\r\nhi\r\n0\r\nA: b\r\n\r\n",
		ok + "Content-Encoding: gzip\r\n\r\n" + gzipped.String(),
		ok + "Content-Encoding: deflate\r\n\r\n" + deflated.String(),
		ok + "Content-Length: " + secret + "\r\n\r\n",
		"HTTP/1.1 100 Continue\r\n\r\nHTTP/1.1 101 Switch\r\nConnection: upgrade\r\nUpgrade: a\r\n\r\n",
		"HTTP/1.0 302 Found\r\nLocation: /a\r\n\r\n",
		"GET " + secret + " HTTP/1.1\r\n\r\n",
	} {
		f.Add([]byte(answer))
	}
	target, _ := weburl.Parse("http://a.example"+secret, nil)
	f.Fuzz(func(t *testing.T, answer []byte) {
		n := newNetwork(config.HTTP{MaxSize: limit, Parallel: 1})
		defer n.transport.CloseIdleConnections()
		n.transport.Proxy = nil
		n.transport.DialContext = func(context.Context, string, string) (net.Conn, error) {
			ours, site := net.Pipe()
			go func() {
				defer site.Close()
				if _, err := http.ReadRequest(bufio.NewReader(site)); err == nil {
					_, _ = site.Write(answer)
				}
			}()
			return ours, nil
		}
		response, err := n.roundTrip(t.Context(), Request{Method: "GET", URL: target})
		switch {
		case err != nil && strings.Contains(err.Error(), secret):
			t.Errorf("the error shows the path: %v", err)
		case len(response.Body) > limit+1, err == nil && response.Status < http.StatusOK:
			t.Errorf("got status %d with %d bytes", response.Status, len(response.Body))
		}
	})
}
