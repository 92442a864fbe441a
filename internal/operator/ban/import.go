package ban

import "path/filepath"

// Path is where a data folder keeps its ban list.
func Path(dataDir string) string { return filepath.Join(dataDir, "bans.json") }

// Import adds bans to a data folder that no server is running on. Of two bans with one target,
// the longer is kept. It returns how many it has added or lengthened.
func Import(dataDir string, bans []Entry) (int, error) {
	entries, err := readFile(Path(dataDir))
	if err == nil && entries == nil {
		err = forgetAgreed(Path(dataDir))
	}
	if err != nil {
		return 0, err
	}
	listed := indexOf(entries)
	var changes []change
	for _, e := range bans {
		if other, twice := listed.entries[e.Target]; !twice || e.outlasts(other) {
			e = e.normalized()
			listed.put(e)
			changes = append(changes, change{e.Target, &e})
		}
	}
	if len(changes) == 0 {
		return 0, nil
	}
	if len(listed.entries) > maxEntries {
		return 0, errFull
	}
	if err := writeFile(Path(dataDir), changed(entries, changes)); err != nil {
		return 0, err
	}
	return len(lastChanges(changes)), nil
}
