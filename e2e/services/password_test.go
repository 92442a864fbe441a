package services

import (
	"strings"
	"testing"

	"knight/internal/dev/harness"
)

// outcomeOf awaits an expression, and returns its value as Eval does, or its error's text.
func outcomeOf(h *harness.Harness, code string) string {
	h.Eval(`globalThis.outcome = () => "pending";
		(async () => (` + code + `))().then((v) => { outcome = () => v }, (e) => { outcome = () => { throw e } })`)
	var got string
	for range 2000 {
		got, _ = h.Attempt("outcome()") // the caller compares an error's text too
		if got != `"pending"` {
			break
		}
	}
	return got
}

// expectOutcomes takes pairs of an expression and its outcome. One that ends in … is a prefix.
func expectOutcomes(t *testing.T, h *harness.Harness, pairs ...string) {
	t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		got := outcomeOf(h, pairs[0])
		if start, open := strings.CutSuffix(pairs[1], "…"); got != pairs[1] && (!open || !strings.HasPrefix(got, start)) {
			t.Errorf("%s\n got %s\nwant %s", pairs[0], got, pairs[1])
		}
	}
}

// expectCodes takes pairs of a promise and the code that it rejects with.
func expectCodes(t *testing.T, h *harness.Harness, pairs ...string) {
	t.Helper()
	for ; len(pairs) > 0; pairs = pairs[2:] {
		expectOutcomes(t, h, pairs[0]+".catch((e) => e.code)", `"`+pairs[1]+`"`)
	}
}

func TestPasswords(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "", harness.Cyrillic, func(s *harness.Setup) {
		s.Config.Passwords.Memory, s.Config.Passwords.Passes, s.Config.Passwords.Queue = 64<<10, 3, 2
	})
	expectOutcomes(t, h,
		`globalThis.hash = await Password.hash("пароль")`, `"$argon2id$v=19$m=64,t=3,p=1$…`,
		`hash === await Password.hash("пароль")`, "false",
		`[await Password.verify("пароль", hash), await Password.verify("Пароль", hash)]`, "[true,false]",
		`Password.verify("пароль", "$2y$04$nns2GD/e0gSbcSwfH3Y9Te4A3skZbH65g1R8cRpEKAlXZYuggSr66")`, "true",
		`Password.verify(hash, "пароль")`, "Error: Password.verify: the hash is neither argon2id nor bcrypt…",
		`Password.verify("a", null)`, "TypeError: Password.verify: hash must be text, got null",
		`Password.hash({ password: "secret" })`, "TypeError: Password.hash: password must be text, got an object",
		`Password.hash("x".repeat(1025))`, "Error: Password.hash: the password has 1025 bytes, and the most is 1024",
		`(await Promise.allSettled([..."abcd"].map((p) => Password.hash(p)))).map((r) => r.reason?.message)`,
		`[null,null,null,"Password.hash: too many passwords are waiting: the limit is 2 (passwords.queue)"]`,

		// From iconv and sha256sum.
		`Password.digest("sha256", "пароль", "salt")`, `"70743F8E069A5B5E29490B695EC93377EE96A248E3B7EC40270B069D028B2D13"`,
		`Password.digest("md5", new TextEncoder().encode("abc"))`, `"900150983CD24FB0D6963F7D28E17F72"`,
		`Password.digest("whirlpool", "abc")`, `"4E2448A4C6F486BB…`,
		`Password.digest("md5", "密码")`, "TypeError: Password.digest: password: it has a character that windows-1251 lacks",
		`Password.digest("sha1", "a")`, `TypeError: Password.digest: algorithm must be one of "md5", "sha256", "whirlpool"…`,
	)
	expectCodes(t, h,
		`Password.verify("a", "b")`, "format", `Password.hash("x".repeat(1025))`, "too_large",
		`Password.digest("md5", "a", "x".repeat(1025))`, "too_large", `Promise.all([..."abcd"].map((p) => Password.hash(p)))`, "queue_full",
	)
}

func TestPasswordErrorHasItsLine(t *testing.T) {
	t.Parallel()
	h := harness.New(t, "\n\nglobalThis.check = () => { Password.verify('a', 'b'); };")
	h.AllowErrors()
	h.Eval("check()")
	h.ExpectLogged(1, "main.js:3", "unhandled rejection", "neither argon2id nor bcrypt")
}
