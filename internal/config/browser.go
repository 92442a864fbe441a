package config

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
)

// Browser is the [browser] section.
type Browser struct {
	MapName     string `key:"map_name" codepage:"true" default:"San Andreas" doc:"The rule mapname."`
	Website     string `key:"website" codepage:"true" doc:"The rule weburl."`
	Discord     string `key:"discord" kind:"invite" doc:"The invitation to a Discord server that open.mp's launcher shows."`
	Logo        string `key:"logo" kind:"picture" doc:"The server's logo in open.mp's launcher."`
	BannerLight string `key:"banner_light" kind:"picture" doc:"The banner for the launcher's light theme."`
	BannerDark  string `key:"banner_dark" kind:"picture" doc:"The banner for its dark theme."`
	Announce    bool   `key:"announce" default:"false" doc:"Ask a server list to show this server to everyone."`
	AnnounceURL string `key:"announce_url" kind:"announce" default:"https://api.open.mp/0.3.7/announce/{port}" doc:"Where to ask, by default at open.mp's list. {port} stands for the port that players dial."`
}

// The most bytes of a link that open.mp's launcher reads.
const (
	maxInvite  = 50
	maxPicture = 160
)

var (
	inviteKind  = linkKind(maxInvite)
	pictureKind = linkKind(maxPicture)

	announceKind = &kind{"an http or https URL", func(text string) (any, error) {
		u, err := url.Parse(strings.ReplaceAll(text, "{port}", "1"))
		if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" {
			return nil, errors.New("must be an http or https URL") // without the text, which may hold a key
		}
		return text, nil
	}}
)

// linkKind refuses a link that would reach launchers cut short.
func linkKind(limit int) *kind {
	return &kind{fmt.Sprintf("a link of up to %d bytes", limit), func(text string) (any, error) {
		if len(text) > limit {
			return nil, errMalformed
		}
		return parseText(text)
	}}
}
