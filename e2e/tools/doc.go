// Package tools tests the commands, the test runner and the samples in the manual.
package tools
