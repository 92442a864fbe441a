package cli

import (
	"crypto/rand"
	"errors"
	"flag"
	"fmt"
	"io"
	"time"

	"knight/internal/samp/mod/keys"
)

var keyUses = map[keys.Kind]string{
	keys.Server: "Name the file in secure.key_file, and build the public key into the mod.",
	keys.Issuer: "List the public key in secure.issuers, and keep the file with the login service.",
	keys.Client: "Give the public key to knightd token, and the file to the client.",
}

var keygenCommand = command{
	name: "keygen", operand: "FILE",
	summary: "Write a new key for the secure channel to FILE, and print its public half.",
	setup: func(flags *flag.FlagSet, _ *program) action {
		kind := flags.String("kind", string(keys.Server), "`WHOSE` key it is: server, issuer (signs tokens) or client")
		return func(path string, out io.Writer) error {
			use, known := keyUses[keys.Kind(*kind)]
			if !known {
				return fmt.Errorf("-kind must be server, issuer or client, not %q", *kind)
			}
			key := keys.Generate(keys.Kind(*kind), rand.Reader)
			if err := key.Save(path); err != nil {
				return err
			}
			fmt.Fprintf(out, "wrote %s\npublic key: %v\n%s\n", path, key.Public, use)
			return nil
		}
	},
}

var tokenCommand = command{
	name: "token", operand: "FILE",
	summary: "Write a token to FILE, which gives an identity to the holder of a client key.",
	setup: func(flags *flag.FlagSet, _ *program) action {
		issuerFile := flags.String("issuer", "", "the `FILE` of the issuer's key, which signs")
		holder := flags.String("client", "", "the client's public key, in `HEX`")
		identity := flags.String("identity", "", "the `TEXT` that the gamemode gets as rpc.identity")
		valid := flags.Duration("valid", 24*time.Hour, "how long it can be used, as a `DURATION` such as 15m or 720h")
		return func(path string, out io.Writer) error {
			if *issuerFile == "" || *holder == "" || *identity == "" {
				return errors.New("a token needs -issuer, -client and -identity; -h tells more")
			}
			if *valid < time.Second {
				return fmt.Errorf("-valid must be at least 1s, not %v", *valid)
			}
			key, err := keys.ParsePublic(*holder)
			if err != nil {
				return fmt.Errorf("-client: %w", err)
			}
			return issue(keys.Token{Key: key, Identity: *identity, Expires: time.Now().Add(*valid)}, *issuerFile, path, out)
		}
	},
}

func issue(token keys.Token, issuerFile, path string, out io.Writer) error {
	issuer, err := keys.Load(issuerFile, keys.Issuer)
	if err != nil {
		return fmt.Errorf("-issuer: %w", err)
	}
	signed, err := token.Sign(issuer)
	if err != nil {
		return err
	}
	if err := keys.SaveToken(path, signed); err != nil {
		return err
	}
	fmt.Fprintf(out, "wrote %s, for %q until %s\n", path, token.Identity, token.Expires.UTC().Format(time.RFC3339))
	return nil
}
