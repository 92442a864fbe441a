package services

import (
	"github.com/dop251/goja"

	"knight/internal/service/password"
	"knight/scripting/internal/api/bind"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/vm"
)

// secretText is a password, or what stands for one. No error shows it.
type secretText string

//knight:arg string
func argSecretText(a vm.Arg) secretText {
	if _, isObject := a.Value.(*goja.Object); isObject {
		a.Script.Throw("%s: %s must be text, got an object", a.Func, a.Name)
	}
	return secretText(a.Text())
}

// PasswordHash resolves to a salted argon2id hash of a password, about 100
// characters that are safe to store. It rejects if `passwords.queue` is full.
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

// PasswordVerify resolves to whether a password is the one that an argon2id or
// bcrypt hash was made of. It rejects a hash that is damaged, of another kind
// or too costly, and when `passwords.queue` is full.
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

// digestInput are what a Pawn script would have held.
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

// PasswordDigest resolves to the hash that an older server stored, in
// upper-case hex: that of the password followed by the salt, as
// `SHA256_PassHash` has it. Text is hashed in `server.codepage`. These hashes
// are weak, so use it only to let a player in once, and store a `Password.hash`.
//
//knight:func accounts name=Password.digest
//knight:ts return Promise<string>
func PasswordDigest(s *vm.Script, algorithm password.Algorithm, password_ digestInput, salt bind.Optional[digestInput]) goja.Value {
	return bind.StartIO(s, "Password.digest", func(e bind.IOCall) error {
		// It takes microseconds, so it need not wait behind the slow hashes.
		digest, err := password.Digest(algorithm, password_, salt.Value)
		if err == nil {
			s.World.Background.After(0, func() { e.Resolve(func() goja.Value { return bind.ValueString(s, digest) }) })
		}
		return err
	})
}
