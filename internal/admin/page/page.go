// Package page holds the admin page's files, which a browser runs as they are.
package page

import (
	"embed"
	"net/http"
	"path"
)

//go:embed static
var files embed.FS

// LoginFiles are what the login form needs, and so are served without a token.
var LoginFiles = [...]string{"base.css", "icon.svg", "login.js"}

// The system's table of types is not used, because on Windows it may call scripts plain text.
func contentType(name string) string {
	switch path.Ext(name) {
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	}
	return "text/html; charset=utf-8"
}

// File answers with one file.
func File(name string, status int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		data, err := files.ReadFile("static/" + name)
		if err != nil {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Type", contentType(name))
		w.WriteHeader(status)
		_, _ = w.Write(data) // it fails only if the browser has gone
	}
}

// Static answers with the file that the path ends in.
func Static() http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) { File(path.Base(r.URL.Path), http.StatusOK)(w, r) }
}
