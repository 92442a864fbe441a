package config

import (
	"net/netip"
	"regexp"
	"strings"
)

// Admin is the [admin] section.
type Admin struct {
	Listen string `key:"listen" kind:"listen" doc:"The TCP address to serve it on, such as 127.0.0.1:7780. It speaks plain HTTP, so reach it from elsewhere through a tunnel or a proxy with TLS. Empty turns it off."`
	Token  string `key:"token" doc:"What a browser logs in with, and a program sends as a bearer token. Empty makes up a new one at each start, and shows it on the terminal or else saves it in the data folder."`
	Hosts  string `key:"hosts" kind:"hosts" doc:"The host names under which it may be reached, with commas between them. IP addresses and localhost always may."`
}

var listenKind = &kind{"an IP address or localhost, a colon and a port", func(text string) (any, error) {
	text = word(text)
	switch {
	case text == "":
		return text, nil
	case strings.HasPrefix(text, "localhost:"):
		text = "127.0.0.1" + strings.TrimPrefix(text, "localhost")
	case strings.HasPrefix(text, ":"):
		text = "0.0.0.0" + text
	}
	if _, err := netip.ParseAddrPort(text); err != nil {
		return nil, errMalformed
	}
	return text, nil
}}

var hostsKind = &kind{"host names without ports, with commas", func(text string) (any, error) {
	names := strings.Fields(strings.ReplaceAll(word(text), ",", " "))
	if ok, _ := regexp.MatchString(`^[\w.-]*$`, strings.Join(names, "")); !ok {
		return nil, errMalformed
	}
	return strings.Join(names, ","), nil
}}
