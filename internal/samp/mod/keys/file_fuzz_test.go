package keys

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// FuzzFile checks that no error shows a secret, wherever in a file or a list it stands.
func FuzzFile(f *testing.F) {
	paths, _ := filepath.Glob("testdata/v1/*")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		f.Add(data)
	}
	f.Add([]byte(sample(Issuer).Public.String() + ", " + sample(Server).Public.String()))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, listFault := ParseList(string(data))
		for _, kind := range []Kind{Server, Client, Issuer, tokenKind} {
			_, fault := parseFile(data, kind)
			for _, err := range []error{fault, listFault} {
				if err != nil && strings.Contains(err.Error(), strings.Repeat("01", Size/2)) {
					t.Errorf("the error shows the server's secret: %v", err)
				}
			}
		}
	})
}
