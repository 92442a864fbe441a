package bundle

import (
	"maps"
	"os"
	"path/filepath"
)

// esbuild loads files by their real paths. A symbolic link can be pointed
// elsewhere, so the paths that lead through one are inputs too.

// dependOnLinks notes the links on the way to a file.
func (r *run) dependOnLinks(path string) {
	if realPath(path) == path {
		return
	}
	r.dependOn(path)
	r.recording.Lock()
	defer r.recording.Unlock()
	for dir := filepath.Dir(path); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Readlink(dir); err == nil {
			r.links[dir] = realPath(dir)
		}
	}
}

// dependThroughLinks gives each input in a linked folder its name under the link.
func (r *run) dependThroughLinks() {
	for path, hash := range maps.Clone(r.hashes) {
		for link, target := range r.links {
			if rel, err := filepath.Rel(target, path); err == nil && filepath.IsLocal(rel) {
				r.record(filepath.Join(link, rel), hash)
			}
		}
	}
}
