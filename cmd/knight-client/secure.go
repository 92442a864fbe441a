package main

import (
	"context"
	"errors"
	"flag"
	"fmt"

	"knight/client"
	"knight/internal/modchan/secure/keys"
)

// secureFlags defines the flags of the secure channel, and returns what reads
// the keys once they are parsed.
func secureFlags(flags *flag.FlagSet) func() (*client.Credentials, error) {
	server := flags.String("serverkey", "", "open the secure channel, to a server with this public key in `HEX`")
	keyFile := flags.String("key", "", "the `FILE` of the bot's own key, from knightd keygen -kind client")
	tokenFile := flags.String("token", "", "the `FILE` of a token for that key, from knightd token")
	return func() (*client.Credentials, error) {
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
		c := &client.Credentials{ServerKey: public[:]}
		if *keyFile != "" {
			own, err := keys.Load(*keyFile, keys.Client)
			if err != nil {
				return nil, fmt.Errorf("-key: %w", err)
			}
			c.SecretKey = own.Secret[:]
		}
		if *tokenFile != "" {
			if c.Token, err = keys.LoadToken(*tokenFile); err != nil {
				return nil, fmt.Errorf("-token: %w", err)
			}
		}
		return c, nil
	}
}

// secure has the bot's mod shake hands, if there are credentials.
func (v *visitor) secure(ctx context.Context, c *client.Credentials) error {
	if c == nil {
		return nil
	}
	if err := v.mod.Secure(*c); err != nil {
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
