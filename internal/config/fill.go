package config

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"knight/internal/text/codepage"
)

// Check says what is wrong with text as the value of a setting such as "server.port".
func Check(name, text string) error {
	s := find(name, (*setting).name)
	if s == nil {
		return fmt.Errorf("there is no setting %s", name)
	}
	return s.set(new(Config), text)
}

// CheckCodepage says why a page cannot carry a value that has passed [Check].
func CheckCodepage(name, text string, page *codepage.Page) error {
	_, err := find(name, (*setting).name).fit(page, text)
	return err
}

// Variable returns the environment variable of a setting such as "server.port".
func Variable(name string) string { return find(name, (*setting).name).variable() }

// Fill puts values that have passed [Check] into a file laid out as [Sample] is.
func Fill(sample string, values map[string]string) string {
	var b strings.Builder
	section := ""
	for line := range strings.Lines(sample) {
		if strings.HasPrefix(line, "[") {
			section = strings.Trim(line, "[]\n")
		}
		key, _, _ := strings.Cut(line, " = ")
		if text, given := values[section+"."+key]; given {
			s := find(section+"."+key, (*setting).name)
			value := s.literal(text)
			// A password such as 007 is no number.
			if s.field(new(Config)).Kind() == reflect.String {
				value = strconv.Quote(text)
			}
			line = key + " = " + value + "\n"
		}
		b.WriteString(line)
	}
	return b.String()
}
