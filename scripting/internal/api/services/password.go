package services

import (
	"github.com/dop251/goja"

	"knight/internal/service/password"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/vm"
)

// secretText is a password or a hash. Error messages never show it.
type secretText string

//knight:arg string
func argSecretText(a vm.Arg) secretText {
	if _, isObject := a.Value.(*goja.Object); isObject {
		a.Script.Throw("%s: %s must be text, got an object", a.Func, a.Name)
	}
	return secretText(a.Text())
}

// PasswordHash hashes a password with argon2id and a random salt. It resolves to about
// 100 characters that are safe to store. It rejects if `passwords.queue` is full.
//
//knight:func accounts name=Password.hash
//knight:ts return Promise<string>
func PasswordHash(s *vm.Script, password secretText) goja.Value {
	bind.WarnInTransaction(s, "Password.hash")
	return bind.StartIO(s, "Password.hash", func(e bind.IOCall) error {
		return s.Services.Passwords.Hash(s.Context(), string(password), func(hash string, err error) {
			e.Finish(err, func() goja.Value { return bind.ValueString(s, hash) })
		})
	})
}

// PasswordVerify resolves to whether a password matches an argon2id or bcrypt hash. It
// rejects if the hash is damaged, of another kind or too costly to check, or if
// `passwords.queue` is full.
//
//knight:func accounts name=Password.verify
//knight:ts return Promise<boolean>
func PasswordVerify(s *vm.Script, password, hash secretText) goja.Value {
	bind.WarnInTransaction(s, "Password.verify")
	return bind.StartIO(s, "Password.verify", func(e bind.IOCall) error {
		return s.Services.Passwords.Verify(s.Context(), string(password), string(hash), func(right bool, err error) {
			e.Finish(err, func() goja.Value { return bind.ValueBool(s, right) })
		})
	})
}

//knight:arg "md5" | "sha256" | "whirlpool"
func argDigestAlgorithm(a vm.Arg) password.Algorithm {
	return password.Algorithm(a.Choice(password.Algorithms...))
}

// digestInput is the bytes that a Pawn script would have hashed: text is in the
// server's code page.
type digestInput []byte

//knight:arg string | Uint8Array | ArrayBuffer
func argDigestInput(a vm.Arg) digestInput {
	if data, ok := clone.Bytes(a.Value); ok {
		return data
	}
	data, err := a.Script.World.Config.Server.Codepage.Exact(string(argSecretText(a)))
	a.Check(err)
	return data
}

// PasswordDigest resolves to a hash as older servers stored it, in upper-case hex. It
// hashes the password followed by the salt, like `SHA256_PassHash`. Text is hashed in
// `server.codepage`. These hashes are weak: use this only to check an old account
// once, and then store a `Password.hash`.
//
//knight:func accounts name=Password.digest
//knight:ts return Promise<string>
func PasswordDigest(s *vm.Script, algorithm password.Algorithm, password_ digestInput, salt bind.Optional[digestInput]) goja.Value {
	return bind.StartIO(s, "Password.digest", func(e bind.IOCall) error {
		// This takes microseconds, so it does not wait in the queue of slow hashes.
		digest, err := password.Digest(algorithm, password_, salt.Value)
		if err == nil {
			s.World.Background.After(0, func() { e.Resolve(func() goja.Value { return bind.ValueString(s, digest) }) })
		}
		return err
	})
}
