package hextext

import (
	"fmt"
	"strings"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]string{
		"": "", "2A ff": "2aff", "0100 0000\r\n": "01000000", "0x01, 0X02,0xff": "0102ff", "0x41410005": "41410005", "01\u00a002": "0102",
	} {
		got, err := Parse(text)
		if err != nil || fmt.Sprintf("%x", got) != want {
			t.Errorf("%q gave %x, %v", text, got, err)
		}
	}
	for text, group := range map[string]string{"1 0 0 0": "1", "01 100 0": "100", "01 0g": "0g", "0x": "0x", "01;02": "01;02"} {
		got, err := Parse(text)
		if err == nil || !strings.Contains(err.Error(), `"`+group+`"`) {
			t.Errorf("%q gave %x, %v", text, got, err)
		}
	}
}
