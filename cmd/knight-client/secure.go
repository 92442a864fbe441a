package main

import (
	"bytes"
	"context"
	"errors"
	"flag"
	"fmt"

	"knight/client"
	"knight/internal/samp/mod/keys"
)

// credentials know where a newer token will be.
type credentials struct {
	client.Credentials
	tokenFile string
}

// secureFlags defines the flags of the secure channel, and returns what reads
// the keys once they are parsed.
func secureFlags(flags *flag.FlagSet) func() (*credentials, error) {
	server := flags.String("serverkey", "", "open the secure channel, to a server with this public key in `HEX`")
	keyFile := flags.String("key", "", "the `FILE` of the bot's own key, from knightd keygen -kind client")
	tokenFile := flags.String("token", "", "the `FILE` of a token for that key, from knightd token")
	return func() (*credentials, error) {
		switch {
		case *server == "" && (*keyFile != "" || *tokenFile != ""):
			return nil, errors.New("-key and -token need -serverkey")
		case *server == "":
			return nil, nil
		case *tokenFile != "" && *keyFile == "":
			return nil, errors.New("-token needs the -key that it was issued for")
		}
		public, err := keys.ParsePublic(*server)
		if err != nil {
			return nil, fmt.Errorf("-serverkey: %w", err)
		}
		c := &credentials{client.Credentials{ServerKey: public[:]}, *tokenFile}
		if *keyFile != "" {
			own, err := keys.Load(*keyFile, keys.Client)
			if err != nil {
				return nil, fmt.Errorf("-key: %w", err)
			}
			c.SecretKey = own.Secret[:]
		}
		if *tokenFile != "" {
			c.Token, err = keys.LoadToken(*tokenFile)
			if err != nil {
				return nil, fmt.Errorf("-token: %w", err)
			}
		}
		return c, nil
	}
}

// secure runs the handshake of the bot's mod, if there are credentials.
func (v *visitor) secure(ctx context.Context, c *credentials) error {
	if c == nil {
		return nil
	}
	v.credentials = c
	if err := v.mod.Secure(c.Credentials); err != nil {
		return err
	}
	identity, err := v.bot.WaitSecure(ctx)
	switch {
	case err != nil:
		return err
	case identity == "":
		fmt.Println("secure, with no identity")
	default:
		fmt.Printf("secure, as %q\n", identity)
	}
	return nil
}

// serveSecure answers an expiry with the token file, if that has a new token.
func (v *visitor) serveSecure(event client.Event) {
	c := v.credentials
	switch e := event.(type) {
	case client.SecureFailed:
		if v.renewing {
			fmt.Println("the token was not renewed:", e.Reason)
		}
	case client.Secured:
		if v.renewing {
			fmt.Printf("secure again, as %q\n", e.Identity)
		}
	case client.SecureExpired:
		if c == nil || c.Token == nil { // the server's mistake
			return
		}
		fmt.Println("the token has expired")
		token, err := keys.LoadToken(c.tokenFile)
		if err == nil && !bytes.Equal(token, c.Token) {
			c.Token, v.renewing = token, true
			err = v.mod.Secure(c.Credentials)
		}
		if err != nil {
			fmt.Println("the token was not renewed:", err)
		}
	}
}
