package config

import "testing"

// FuzzEnvAndFlags gives one text to a setting in both ways, and under a name of the fuzzer's.
func FuzzEnvAndFlags(f *testing.F) {
	for i, text := range []string{"7777", "1.5MiB", "2s", "true", "127.0.0.1:80", "nats://u:p@a.example", "postgres://a.example/b", "1251"} {
		f.Add(uint8(7*i), "KNIGHT_SERVER_PROT", text)
	}
	f.Fuzz(func(t *testing.T, which uint8, name, text string) {
		s := settings[int(which)%len(settings)]
		byEnv, byFlag, other := newLoader(), newLoader(), newLoader()
		envFault, flagFault := byEnv.loadEnv([]string{s.variable() + "=" + text}), byFlag.loadFlags(map[string]string{s.name(): text})
		if v, _ := byEnv.Get(s.name()); (envFault == nil) != (flagFault == nil) || !s.inRange(v) {
			t.Errorf("%s is %v, with the errors %v and %v", s.name(), v, envFault, flagFault)
		}
		_, _ = other.loadEnv([]string{name + "=" + text}), other.loadFlags(map[string]string{name: text})
	})
}
