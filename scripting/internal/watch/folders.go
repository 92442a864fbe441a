package watch

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
)

const (
	maxLinks  = 40 // ends a cycle of symbolic links
	maxRounds = 8  // stops following folders that keep changing
)

// folders keeps the notifier on every folder in which something can happen to
// an input. Files are not watched themselves: a save by rename would end that.
type folders struct {
	notifier notifier
	watched  map[string]fs.FileInfo
	byName   map[string][]*file
	// listings are the inputs that are folders, which a new name in them changes.
	listings map[string][]*file
}

// concerned returns the files that an event about name may have changed.
func (d *folders) concerned(name string) []*file {
	name = filepath.Clean(name)
	return slices.Concat(d.byName[name], d.listings[filepath.Dir(name)])
}

// follow brings the watches in line with the disk. It repeats until nothing is
// new, since a folder may be made just before its parent is watched.
func (d *folders) follow(files []*file) (failure error) {
	for range maxRounds {
		before := d.watched
		d.plan(files)
		for dir, old := range before {
			if !os.SameFile(old, d.watched[dir]) {
				_ = d.notifier.Remove(dir) // the watch may have gone with the folder
			}
		}
		// Adding twice is harmless, and a new folder can look like the one it replaced.
		for _, dir := range slices.Sorted(maps.Keys(d.watched)) {
			if err := d.notifier.Add(dir); err != nil && !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, syscall.ENOTDIR) {
				failure = &fs.PathError{Op: "watch", Path: dir, Err: err}
			}
		}
		if maps.EqualFunc(before, d.watched, os.SameFile) {
			break
		}
	}
	return failure
}

func (d *folders) plan(files []*file) {
	d.watched, d.byName = map[string]fs.FileInfo{}, map[string][]*file{}
	d.listings = map[string][]*file{}
	routes := router{}
	for _, f := range files {
		route := routes.to(f.path, maxLinks)
		names := append(slices.Clip(route.links), route.end)
		if !route.exists {
			// Its folder may be next to go, and be made anew.
			names = append(names, filepath.Dir(route.end))
		}
		if info, err := os.Stat(f.path); err == nil && info.IsDir() {
			d.watched[route.end], d.listings[route.end] = info, append(d.listings[route.end], f)
		}
		for _, name := range names {
			dir := filepath.Dir(name)
			d.byName[name] = append(d.byName[name], f)
			d.byName[dir] = append(d.byName[dir], f)
			if d.watched[dir] == nil {
				if info, err := os.Stat(dir); err == nil && info.IsDir() {
					d.watched[dir] = info
				}
			}
		}
	}
}

// route is where a path leads. No folder in its paths is a link.
type route struct {
	links  []string // the symbolic links on the way
	end    string   // the target, or the first name on the way that is absent
	exists bool
}

// router finds routes, and remembers them.
type router map[string]route

func (known router) to(path string, linksLeft int) route {
	r, ok := known[path]
	if !ok {
		r = known.walk(path, linksLeft)
		known[path] = r
	}
	return r
}

func (known router) walk(path string, linksLeft int) route {
	if path == filepath.Dir(path) {
		return route{end: path, exists: true}
	}
	r := known.to(filepath.Dir(path), linksLeft)
	if !r.exists {
		return r
	}
	dir := r.end
	r.end = filepath.Join(dir, filepath.Base(path))
	target, err := os.Readlink(r.end)
	if err != nil || linksLeft == 0 {
		_, err = os.Stat(r.end)
		r.exists = err == nil
		return r
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(dir, target)
	}
	rest := known.to(filepath.Clean(target), linksLeft-1)
	rest.links = slices.Concat(r.links, []string{r.end}, rest.links)
	return rest
}
