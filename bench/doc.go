// Package bench holds the benchmarks behind docs/performance.md. Each measures
// a floor in the same run, so that its ratio means something on any machine.
package bench
