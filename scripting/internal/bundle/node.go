package bundle

import (
	"fmt"
	"slices"
	"strings"
)

var nodeModules = strings.Fields(`assert async_hooks buffer child_process cluster console constants crypto
	dgram diagnostics_channel dns domain events fs http http2 https inspector module net os path perf_hooks
	process punycode querystring readline repl stream string_decoder sys timers tls trace_events tty url
	util v8 vm wasi worker_threads zlib`)

func isNodeModule(specifier string) bool {
	return strings.HasPrefix(specifier, "node:") || slices.Contains(nodeModules, packageName(specifier))
}

func nodeAdvice(specifier string, inPackage bool) string {
	problem := fmt.Sprintf("%q is a Node.js module, and Knight is not Node.js; ", specifier)
	if inPackage {
		return problem + "this package cannot run here, so use one that is pure JavaScript"
	}
	return problem + insteadOf(packageName(strings.TrimPrefix(specifier, "node:")))
}

func insteadOf(module string) string {
	switch module {
	case "fs", "path":
		return `there is no file API: import a .json, .txt, .md or .sql file to read it, and keep data across reloads in system.state`
	case "timers":
		return "use the globals setTimeout and setInterval"
	case "console":
		return "use the global console"
	case "buffer", "string_decoder":
		return "use Uint8Array with the globals TextEncoder and TextDecoder"
	case "util":
		return "use the globals console, TextEncoder, TextDecoder and structuredClone"
	case "v8":
		return "use the global structuredClone to copy a value"
	case "perf_hooks":
		return "use the global performance.now"
	case "crypto":
		return "there is no crypto API: use a pure-JavaScript package from npm"
	case "http", "http2", "https", "net", "tls", "dgram", "dns":
		return "there is no network API for scripts"
	}
	return "use a pure-JavaScript package from npm, or the globals: timers, console, TextEncoder, TextDecoder, structuredClone and performance.now"
}
