package watch

import "github.com/fsnotify/fsnotify"

// notifier reports what happens in folders, not in the folders below them.
type notifier interface {
	Add(dir string) error
	Remove(dir string) error
	Close() error
	channels() (<-chan fsnotify.Event, <-chan error)
}

type systemNotifier struct{ *fsnotify.Watcher }

func openSystemNotifier() (notifier, error) {
	// The buffer lets Add and Remove get through while events are waiting.
	w, err := fsnotify.NewBufferedWatcher(256)
	return systemNotifier{w}, err
}

func (n systemNotifier) channels() (<-chan fsnotify.Event, <-chan error) { return n.Events, n.Errors }

// silent is the notifier for a system that offers none. It reports nothing.
type silent struct{}

func (silent) Add(string) error                                { return nil }
func (silent) Remove(string) error                             { return nil }
func (silent) Close() error                                    { return nil }
func (silent) channels() (<-chan fsnotify.Event, <-chan error) { return nil, nil }
