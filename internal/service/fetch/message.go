package fetch

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"knight/internal/text/weburl"
)

const maxRedirects = 20

// Redirect says what is done with a response that points elsewhere.
type Redirect string

// Any other Redirect follows it.
const (
	RedirectError  Redirect = "error"
	RedirectManual Redirect = "manual"
)

// Request is not changed once it is sent.
type Request struct {
	Method   string
	URL      *weburl.URL
	Header   http.Header
	Body     []byte
	Redirect Redirect
}

// Response has its whole body, decompressed.
type Response struct {
	Status     int
	StatusText string
	Header     http.Header
	Body       []byte
	// URL is where it came from in the end.
	URL        string
	Redirected bool
}

func (r Request) size() int {
	n := len(r.Body) + len(r.Method) + len(r.URL.String())
	for name, values := range r.Header {
		for _, value := range values {
			n += len(name) + len(value)
		}
	}
	return n
}

func checkTarget(u *weburl.URL) error {
	if u.Scheme() != "http" && u.Scheme() != "https" {
		return errors.New("the URL must start with http:// or https://")
	}
	if u.Username() != "" || u.Password() != "" {
		return errors.New("the URL cannot hold a user or a password; send an Authorization header")
	}
	return nil
}

func (r Request) isRedirectedBy(response Response) bool {
	return r.Redirect != RedirectManual && slices.Contains([]int{301, 302, 303, 307, 308}, response.Status) &&
		(r.Redirect == RedirectError || response.Header["Location"] != nil)
}

// follow returns the next request by the standard's rules. Those of net/http
// differ, and would tell the next host the last URL in a Referer.
func (r Request) follow(response Response, followed int) (next Request, err error) {
	if r.Redirect == RedirectError {
		return next, errors.New(`it redirects, and redirect is "error"`)
	}
	if followed == maxRedirects {
		return next, fmt.Errorf("it redirects more than %d times", maxRedirects)
	}
	next = r
	next.Header = r.Header.Clone()
	next.URL, err = weburl.Parse(response.Header.Get("Location"), r.URL)
	if err == nil {
		err = checkTarget(next.URL)
	}
	if err != nil {
		return next, fmt.Errorf("its redirect cannot be followed: %w", err)
	}
	drop := func(names ...string) {
		for _, name := range names {
			next.Header.Del(name)
		}
	}
	if status := response.Status; (status <= http.StatusFound && r.Method == http.MethodPost) ||
		(status == http.StatusSeeOther && r.Method != http.MethodHead) {
		next.Method, next.Body = http.MethodGet, nil
		drop("Content-Type", "Content-Encoding", "Content-Language", "Content-Location")
	}
	if weburl.Origin(next.URL) != weburl.Origin(r.URL) {
		drop("Authorization", "Proxy-Authorization", "Cookie")
	}
	return next, nil
}
