package config

import (
	"errors"
	"net/url"
	"strings"
	"time"
)

// Cluster is the [cluster] section.
type Cluster struct {
	URL     string        `key:"url" kind:"nats" doc:"Where NATS listens, such as nats://user:password@10.0.0.5:4222, or tls:// for an encrypted connection. Several servers of one NATS cluster go in one text with commas. Empty keeps the Cluster functions inside this process."`
	Network string        `key:"network" default:"default" kind:"label" doc:"Servers hear only those with the same network, so that several networks can share one NATS."`
	ID      string        `key:"id" kind:"label?" doc:"This server's name in the network, which no other may have. Empty is the machine's name and the port, or local if there is no url."`
	Expiry  time.Duration `key:"expiry" default:"6s" range:"300ms..5m" doc:"How long the other servers wait to hear from this one before they count it as down."`
}

var (
	natsKind          = &kind{"NATS addresses", parseNATS}
	labelKind         = &kind{labelNoun, parseLabel}
	optionalLabelKind = &kind{labelNoun, func(text string) (any, error) {
		if text == "" {
			return text, nil
		}
		return parseLabel(text)
	}}
)

const labelNoun = "1 to 64 letters, digits, - and _"

func parseLabel(text string) (any, error) {
	const allowed = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-_"
	if text == "" || len(text) > 64 || strings.Trim(text, allowed) != "" {
		return nil, errMalformed
	}
	return text, nil
}

// parseNATS never quotes the text in an error. It is strict, because a password with a stray /
// or comma would otherwise be read as a host, and hosts are logged.
func parseNATS(text string) (any, error) {
	if text == "" {
		return text, nil
	}
	for one := range strings.SplitSeq(text, ",") {
		u, err := url.Parse(strings.TrimSpace(one))
		if err != nil || (u.Scheme != "nats" && u.Scheme != "tls") || u.Hostname() == "" || len(u.Path) > 1 || strings.ContainsAny(one, "?#") {
			return nil, errors.New("each address must be nats://HOST:PORT or tls://HOST:PORT, perhaps with USER:PASSWORD@ or TOKEN@ before the host; " +
				"in those, write a special character with its percent code, such as %2F for /")
		}
	}
	return text, nil
}
