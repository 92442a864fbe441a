package config

import "knight/internal/text/hexkey"

// Secure is the [secure] section.
type Secure struct {
	KeyFile string `key:"key_file" kind:"path" doc:"The server's key, from knightd keygen. Mods pin its public half. Empty turns the secure channel off."`
	Issuers string `key:"issuers" kind:"keys" doc:"The public keys whose tokens prove an identity, from knightd keygen -kind issuer. Several go in a list, or in one text with commas."`
}

var keysKind = &kind{"public keys in hex", func(text string) (any, error) {
	_, err := hexkey.ParseList[[hexkey.Size]byte](text)
	return text, err
}}
