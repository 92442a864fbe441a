package main

import (
	"strings"
	"testing"
)

func TestReportShowsFailuresAndSkips(t *testing.T) {
	const events = `
{"Action":"build-output","Output":"b.go:1: syntax error\n"}
{"Action":"output","Package":"a","Test":"TestGood","Output":"    a_test.go:3: chatter\n"}
{"Action":"pass","Package":"a","Test":"TestGood"}
{"Action":"output","Package":"a","Test":"TestStore/postgres","Output":"    a_test.go:5: PostgreSQL is not installed\n"}
{"Action":"output","Package":"a","Test":"TestStore/postgres","Output":"--- SKIP: TestStore/postgres (0.00s)\n"}
{"Action":"skip","Package":"a","Test":"TestStore/postgres"}
{"Action":"output","Package":"a","Test":"TestBad","Output":"=== RUN   TestBad\n"}
{"Action":"output","Package":"a","Test":"TestBad","Output":"--- FAIL: TestBad (0.00s)\n"}
{"Action":"fail","Package":"a","Test":"TestBad"}
{"Action":"output","Package":"a","Test":"TestHangs","Output":"panic: test timed out\n"}
{"Action":"output","Package":"a","Output":"FAIL\ta\t1s\n"}
{"Action":"fail","Package":"a"}`
	const want = "b.go:1: syntax error\n--- FAIL: TestBad (0.00s)\nFAIL\ta\t1s\npanic: test timed out\n" +
		"SKIPPED: PostgreSQL is not installed\n\tTestStore/postgres\n"
	var out strings.Builder
	if err := report(strings.NewReader(events), &out); err != nil || out.String() != want {
		t.Errorf("got %v and\n%s", err, &out)
	}
}
