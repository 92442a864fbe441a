package api

import (
	"github.com/dop251/goja"

	"knight/internal/service/password"
	"knight/scripting/internal/clone"
	"knight/scripting/internal/vm"
)

// secret is a password, or what stands for one. No error shows it.
type secret string

//knight:arg string
func argSecret(a vm.Arg) secret {
	if _, isObject := a.Value.(*goja.Object); isObject {
		a.Script.Throw("%s: %s must be text, got an object", a.Func, a.Name)
	}
	return secret(a.Text())
}

// PasswordHash resolves to a salted argon2id hash of a password, about 100
// characters that are safe to store. It rejects if `passwords.queue` is full.
//
//knight:func accounts name=Password.hash
//knight:ts return Promise<string>
func PasswordHash(s *vm.Script, password secret) goja.Value {
	warnInTransaction(s, "Password.hash")
	return sendErrand(s, "Password.hash", func(e errand) error {
		return s.Services.Passwords.Hash(s.Context(), string(password), func(hash string, err error) {
			e.finish(err, func() goja.Value { return valueString(s, hash) })
		})
	})
}

// PasswordVerify resolves to whether a password is the one that an argon2id or
// bcrypt hash was made of. It rejects a hash that is damaged, of another kind
// or too costly, and when `passwords.queue` is full.
//
//knight:func accounts name=Password.verify
//knight:ts return Promise<boolean>
func PasswordVerify(s *vm.Script, password, hash secret) goja.Value {
	warnInTransaction(s, "Password.verify")
	return sendErrand(s, "Password.verify", func(e errand) error {
		return s.Services.Passwords.Verify(s.Context(), string(password), string(hash), func(right bool, err error) {
			e.finish(err, func() goja.Value { return valueBool(s, right) })
		})
	})
}

//knight:arg "md5" | "sha256" | "whirlpool"
func argDigestAlgorithm(a vm.Arg) password.Algorithm {
	return password.Algorithm(a.Choice(password.Algorithms...))
}

// typedBytes are what a Pawn script would have held.
type typedBytes []byte

//knight:arg string | Uint8Array | ArrayBuffer
func argTypedBytes(a vm.Arg) typedBytes {
	if data, ok := clone.Bytes(a.Value); ok {
		return data
	}
	data, err := a.Script.World.Config.Server.Codepage.Exact(string(argSecret(a)))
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
func PasswordDigest(s *vm.Script, algorithm password.Algorithm, password_ typedBytes, salt optional[typedBytes]) goja.Value {
	return sendErrand(s, "Password.digest", func(e errand) error {
		// It takes microseconds, so it need not wait behind the slow hashes.
		digest, err := password.Digest(algorithm, password_, salt.value)
		if err == nil {
			s.World.Background.After(0, func() { e.Resolve(func() goja.Value { return valueString(s, digest) }) })
		}
		return err
	})
}
