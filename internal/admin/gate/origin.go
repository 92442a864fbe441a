package gate

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// KnownHost reports whether a Host header is an address, localhost or one of names. Any other
// name may be a DNS rebinding attack, which gives a stranger's page our origin.
func KnownHost(header string, names []string) bool {
	host := strings.TrimSuffix(strings.ToLower((&url.URL{Host: header}).Hostname()), ".")
	_, err := netip.ParseAddr(host)
	return err == nil || host == "localhost" || host != "" && slices.Contains(names, host)
}

// CrossSite reports whether a browser made a request for another origin's page.
// [http.CrossOriginProtection] allows every GET, but some of ours start traces and profiles.
// Only a link to the front page is harmless.
func CrossSite(r *http.Request) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "same-origin", "none":
		return false
	case "": // no browser, or one that does not trust plain HTTP to this host
		origin := r.Header.Get("Origin")
		return origin != "" && origin != "http://"+r.Host && origin != "https://"+r.Host
	}
	return r.Method != http.MethodGet || r.URL.Path != "/" || r.Header.Get("Sec-Fetch-Dest") != "document"
}
