package password

import (
	"bytes"
	"os"
	"os/exec"
	"strings"
	"testing"

	"knight/internal/text/codepage"
)

// These were made by the argon2 command, htpasswd and libxcrypt.
var storedVectors = []struct{ password, hash string }{
	{"password", "$argon2id$v=19$m=256,t=2,p=2$c29tZXNhbHQ$bQk8UB/VmZZF4Oo79iDXuL5/0ttZwg2f/5U52iv1cDc"},
	{"password", "$argon2id$v=19$m=256,p=2,t=2$c29tZXNhbHQ$bQk8UB/VmZZF4Oo79iDXuL5/0ttZwg2f/5U52iv1cDc \r\n"},
	{"пароль", "$argon2id$v=19$m=37,t=3,p=1$c2FsdHNhbHRzYWx0$og1FWgQsyo8EpoIDkXsilQ"},
	{"hunter2", "$2y$04$1VdNypP5JSW6mJKm8bOrjetjWRruxo1mzBIVzTwCYLCimXjMvJ/eu"},
	{"hunter2", "$2b$04$1VdNypP5JSW6mJKm8bOrjetjWRruxo1mzBIVzTwCYLCimXjMvJ/eu"},
	{"пароль", "$2y$04$RY.7CE9GBGi//AF6Lu.LPe94v15TBKUGN.eBTwkDPN3sFT7LDFKuG"}, // of UTF-8
	{"пароль", "$2y$04$nns2GD/e0gSbcSwfH3Y9Te4A3skZbH65g1R8cRpEKAlXZYuggSr66"}, // of windows-1251
	{strings.Repeat("x", 80), "$2y$04$AuMk4B0Lk0kc.7If1c/xFeWSeDgbjdJaipcFP4e7DAggWLytEW5Bm"},
	{"U*U", "$2a$05$CCCCCCCCCCCCCCCCCCCCC.E5YPO9kmyuRGyh0XouQYb4YMJKvyOeW"},
	{"", "$2a$05$CCCCCCCCCCCCCCCCCCCCC.7uG0VCzI2bS7j6ymqJi9CdcdxiRTWNy"},
}

func TestHashesOfOtherPrograms(t *testing.T) {
	page, _ := codepage.Lookup("1251")
	for _, v := range storedVectors {
		hash, err := parse(v.hash)
		if err != nil {
			t.Errorf("%s: %v", v.hash, err)
		} else if !hash.matches(v.password, page) || hash.matches("!"+v.password, page) {
			t.Errorf("%s does not tell %q from another password", v.hash, v.password)
		}
	}
}

func TestWritesWhatTheArgon2CommandDoes(t *testing.T) {
	hash := argonHash{argonCost: argonCost{8, 1, 1}, salt: []byte("saltsaltsaltsalt")}
	hash.key = hash.derive([]byte("hunter2"), keySize)
	if want := "$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHRzYWx0c2FsdA$IG8EJsjpoEGO86HR6FbKpemrMdfkkfXPspfn5jzsuHI"; hash.String() != want {
		t.Errorf("got  %v\nwant %s", hash, want)
	}
}

func TestRefusedHashes(t *testing.T) {
	const tail = "$c29tZXNhbHQ$bQk8UB/VmZZF4Oo79iDXuL5/0ttZwg2f/5U52iv1cDc"
	const bcryptTail = "$1VdNypP5JSW6mJKm8bOrjetjWRruxo1mzBIVzTwCYLCimXjMvJ/eu"
	for hash, want := range map[string]string{
		"":                                           "neither",
		"hunter2":                                    "the password comes first",
		strings.Repeat("aB", 16):                     "Password.digest",
		"$argon2i$v=19$m=8,t=1,p=1" + tail:           "of the kind $argon2i$",
		"$argon2id$v=16$m=8,t=1,p=1" + tail:          "version 19",
		"$argon2id$v=19$m=262145,t=1,p=1" + tail:     "the most is m=262144,t=10,p=16",
		"$argon2id$v=19$m=8,t=11,p=1" + tail:         "the most is",
		"$argon2id$v=19$m=4096,t=1,p=256" + tail:     "the most is",
		"$argon2id$v=19$m=8,t=0,p=1" + tail:          "damaged",
		"$argon2id$v=19$m=8,t=1" + tail:              "damaged",
		"$argon2id$v=19$m=8,m=8,t=1,p=1" + tail:      "damaged",
		"$argon2id$v=19$m=4294967304,t=1,p=1" + tail: "damaged",
		"$argon2id$v=19$m=8,t=1,p=1$c29tZXNhbHQ$":    "cut short",
		"$2y$16" + bcryptTail:                        "the most is 15",
		"$2y$04" + bcryptTail[:53]:                   "cut short",
		"$2x$04" + bcryptTail:                        "of the kind $2x$",
	} {
		if _, err := parse(hash); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", hash, err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, v := range storedVectors {
		f.Add(v.hash)
	}
	f.Fuzz(func(t *testing.T, stored string) {
		hash, _ := parse(stored)
		if argon, ok := hash.(argonHash); ok && argon.kib <= 256 && argon.matches("no such password", nil) {
			t.Errorf("%s matches any password", stored)
		}
	})
}

// The vectors are those of RFC 1321, FIPS 180 and ISO/IEC 10118-3.
func TestDigestVectors(t *testing.T) {
	for _, v := range []struct {
		algorithm            Algorithm
		password, salt, want string
	}{
		{MD5, "a", "bc", "900150983CD24FB0D6963F7D28E17F72"},
		{SHA256, "ab", "c", "BA7816BF8F01CFEA414140DE5DAE2223B00361A396177A9CB410FF61F20015AD"},
		{Whirlpool, "", "", "19FA61D75522A4669B44E39C1D2E1726C530232130D407F89AFEE0964997F7A73E83BE698B288FEBCF88E3E03C4F0757EA8964E59B63D93708B138CC42A66EB3"},
		{Whirlpool, "abc", "", "4E2448A4C6F486BB16B6562C73B4020BF3043E3A731BCE721AE1B303D97E6D4C7181EEBDB6C57E277D0E34957114CBD6C797FC9D95D8B582D225292076D4EEF5"},
		{Whirlpool, "The quick brown fox jumps over ", "the lazy dog", "B97DE512E91E3828B40D2B0FDCE9CEB3C4A71F9BEA8D88E75C4FA854DF36725FD2B52EB6544EDCACD6F8BEDDFEA403CB55AE31F03AD62A5EF54E42EE82C3FB35"},
	} {
		if got, err := Digest(v.algorithm, []byte(v.password), []byte(v.salt)); got != v.want {
			t.Errorf("%s of %q: got %s, %v", Algorithms[v.algorithm], v.password+v.salt, got, err)
		}
	}
}

// Every length up to three blocks passes each edge of the padding.
func TestWhirlpoolAgainstOpenSSL(t *testing.T) {
	t.Chdir(t.TempDir())
	args, want := []string{"dgst", "-provider", "legacy", "-whirlpool", "-binary"}, []byte{}
	var data []byte
	for n := range 192 {
		name := "f" + strings.Repeat("x", n)
		if err := os.WriteFile(name, data, 0o600); err != nil {
			t.Fatal(err)
		}
		args, want = append(args, name), append(want, whirlpool(data)...)
		data = append(data, byte(n*37))
	}
	got, err := exec.Command("openssl", args...).Output()
	if err != nil && os.Getenv("CI") != "true" {
		t.Skipf("this needs OpenSSL 3 with its legacy provider: %v", err)
	}
	if !bytes.Equal(got, want) {
		t.Errorf("openssl disagrees (its error: %v)", err)
	}
}
