package gen

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"go/format"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/evanw/esbuild/pkg/api"

	"knight/internal/modchan/schema"
)

// driverTest is what a target's driver in testdata must do. It prints its table of
// definitions, then a line for each sample that it encodes, and then for each
// line of input the payload decoded and encoded again, or "invalid".
type driverTest struct {
	*testing.T
	dir      string
	messages []*schema.Message
	samples  []sample
	input    string
	want     []string
}

type sample struct {
	*schema.Message
	value any
}

func newDriverTest(t *testing.T, language Language) *driverTest {
	tr := &driverTest{T: t, dir: t.TempDir(), messages: everyFeature(t)}
	for _, m := range tr.messages {
		tr.want = append(tr.want, fmt.Sprint(m.ID, " ", m.Name, " ", m.Version, " ", m.Digest))
	}
	d := randomValues{rand.New(rand.NewPCG(1, 2))}
	var input strings.Builder
	var echoes []string
	for i := range 40 * len(tr.messages) {
		m := tr.messages[i%len(tr.messages)]
		value := d.value(m.Body)
		payload, err := m.Encode(value)
		must(t, err)
		// Literals are slow to compile.
		if i < 12*len(tr.messages) {
			tr.samples, tr.want = append(tr.samples, sample{m, value}), append(tr.want, "="+hex.EncodeToString(payload))
		}
		for _, p := range [][]byte{payload, d.damage(payload), d.damage(payload), d.damage(payload), d.damage(payload)} {
			fmt.Fprintf(&input, "%d =%x\n", m.ID, p)
			echo := "invalid"
			if values, ok := m.Decode(p); ok {
				again, err := m.Encode(values)
				must(t, err)
				echo = "=" + hex.EncodeToString(again)
			}
			echoes = append(echoes, echo)
		}
	}
	// One value that must not be encoded, for the path in the error.
	nested := tr.messages[5]
	slots := []any{schema.Values{1.0, "too long", "on"}}
	bad := schema.Values{slots, []any{[]any{true, true}}, []any{}, []any{}, schema.Values{schema.Values{[]any{}}}}
	first := map[bool]int{true: 1}[language.Name == "lua"]
	tr.samples, tr.want = append(tr.samples, sample{nested, bad}), append(tr.want, fmt.Sprintf("Nested.slots[%d].tag", first))
	tr.input, tr.want = input.String(), append(tr.want, echoes...)
	return tr
}

func (t *driverTest) write(name, text string) {
	path := filepath.Join(t.dir, name)
	must(t.T, os.MkdirAll(filepath.Dir(path), 0o777))
	must(t.T, os.WriteFile(path, []byte(text), 0o666))
}

func (t *driverTest) driver(name string, literal func(sample) string) {
	text, err := os.ReadFile("testdata/" + name + ".txt")
	must(t.T, err)
	var samples strings.Builder
	for _, s := range t.samples {
		samples.WriteString(literal(s) + "\n")
	}
	t.write(name, strings.Replace(string(text), "SAMPLES", samples.String(), 1))
}

func (t *driverTest) run(program string, args ...string) string {
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "true" {
		t.Fatalf("%s is missing, and CI must not skip it", program)
	} else if err != nil {
		t.Skipf("%s is not installed, so this output is not tested; .ci/run tools installs what is missing", program)
	}
	var complaints bytes.Buffer
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Stdin, cmd.Stderr = t.dir, strings.NewReader(t.input), &complaints
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%.4000s", program, err, &complaints)
	}
	return string(out)
}

var targets = map[string]func(t *driverTest, file string) string{
	"lua": func(t *driverTest, file string) string {
		t.write("messages.lua", file)
		t.driver("driver.lua", func(s sample) string { return fmt.Sprintf("encode(%d, %s)", s.ID, luaLiteral(s.Body, s.value)) })
		return t.run("luajit", "driver.lua")
	},
	"cpp": func(t *driverTest, file string) string {
		t.write("messages.hpp", file)
		t.write("second.cpp", `#include "messages.hpp"`) // a header must link twice
		d := declare(t.messages, newScope(cppReservedTypes))
		t.driver("driver.cpp", func(s sample) string { return "print(" + d.cppLiteral(s.Body, s.value) + ");" })
		t.run("g++", "-std=c++17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fno-exceptions", "-D_GLIBCXX_ASSERTIONS",
			"-o", "driver.exe", "driver.cpp", "second.cpp")
		return t.run(filepath.Join(t.dir, "driver.exe"))
	},
	"go": func(t *driverTest, file string) string {
		if formatted, err := format.Source([]byte(file)); err != nil || string(formatted) != file {
			t.Errorf("the output is not as gofmt has it: %v", err)
		}
		t.write("messages/messages.go", file)
		t.write("go.mod", "module sample\n\ngo 1.21\n")
		t.driver("driver.go", func(s sample) string { return fmt.Sprintf("encode(%d, %q)", s.ID, jsonLiteral(s.Body, s.value)) })
		return t.run("go", "run", "-trimpath", "driver.go")
	},
	"ts": func(t *driverTest, file string) string {
		t.write("messages.ts", file)
		t.driver("driver.ts", func(s sample) string { return fmt.Sprintf("encode(%d, %s);", s.ID, tsLiteral(s.Body, s.value)) })
		built := api.Build(api.BuildOptions{
			AbsWorkingDir: t.dir, EntryPoints: []string{"driver.ts"}, Outfile: "driver.js",
			Bundle: true, Write: true, Platform: api.PlatformNode,
		})
		if len(built.Errors) > 0 {
			t.Fatal(built.Errors[0].Text, built.Errors[0].Location)
		}
		return t.run("node", "driver.js")
	},
}

func TestOutputsAgreeWithTheServer(t *testing.T) {
	for _, language := range Languages {
		t.Run(language.Name, func(t *testing.T) {
			t.Parallel()
			tr := newDriverTest(t, language)
			file := language.Generate(tr.messages)
			if !bytes.Equal(file, language.Generate(everyFeature(t))) || !IsOutput(file) {
				t.Error("two runs differ, or the banner is missing")
			}
			got := strings.Split(strings.TrimSpace(targets[language.Name](tr, string(file))), "\n")
			if len(got) != len(tr.want) {
				t.Fatalf("got %d lines, want %d", len(got), len(tr.want))
			}
			for i, want := range tr.want {
				if strings.TrimSpace(got[i]) != want {
					t.Fatalf("line %d:\n got %s\nwant %s", i+1, got[i], want)
				}
			}
		})
	}
}
