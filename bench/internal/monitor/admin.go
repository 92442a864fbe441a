package monitor

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var adminClient = http.Client{Timeout: 30 * time.Second}

func (s *Server) ask(method, path, body string) ([]byte, error) {
	request, err := http.NewRequest(method, "http://"+s.admin+path, strings.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	response, err := adminClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	answer, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s: %s: %s", path, response.Status, answer)
	}
	return answer, err
}

// Metrics are the samples of a scrape, by their names with their labels.
type Metrics map[string]float64

// Metrics scrapes the server.
func (s *Server) Metrics() (Metrics, error) {
	text, err := s.ask(http.MethodGet, "/metrics", "")
	if err != nil {
		return nil, err
	}
	m := Metrics{}
	for line := range strings.Lines(string(text)) {
		if name, value, ok := strings.Cut(strings.TrimSpace(line), " "); ok && name != "#" {
			m[name], err = strconv.ParseFloat(value, 64)
			if err != nil {
				return nil, fmt.Errorf("/metrics: %w", err)
			}
		}
	}
	return m, nil
}

// KeepHeapProfile has the server collect its garbage, and writes what is left
// to a file for go tool pprof. Without a folder it does nothing.
func (s *Server) KeepHeapProfile(dir, name string) error {
	if dir == "" {
		return nil
	}
	profile, err := s.ask(http.MethodGet, "/debug/pprof/heap?gc=1", "")
	if err != nil {
		return err
	}
	return errors.Join(os.MkdirAll(dir, 0o755), os.WriteFile(filepath.Join(dir, name), profile, 0o644))
}

// LiveHeap has the server collect its garbage, and returns the bytes that were left.
func (s *Server) LiveHeap() (float64, error) {
	text, err := s.ask(http.MethodGet, "/debug/pprof/heap?gc=1&debug=1", "")
	if err != nil {
		return 0, err
	}
	match := heapAlloc.FindSubmatch(text)
	if match == nil {
		return 0, errors.New("the heap profile has no HeapAlloc")
	}
	return strconv.ParseFloat(string(match[1]), 64)
}

var heapAlloc = regexp.MustCompile(`(?m)^# HeapAlloc = (\d+)$`)

// OpenFiles counts its descriptors, on Linux.
func (s *Server) OpenFiles() (int, error) {
	files, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", s.PID()))
	return len(files), err
}

// Console runs a command, and returns its answer.
func (s *Server) Console(line string) ([]string, error) {
	text, err := s.ask(http.MethodPost, "/api/console", fmt.Sprintf(`{"line": %q}`, line))
	if err != nil {
		return nil, err
	}
	var answer struct{ Lines []string }
	err = json.Unmarshal(text, &answer)
	return answer.Lines, err
}

// PeakResident is the most bytes that the process has held since the last call.
func (s *Server) PeakResident() (float64, error) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", s.PID()))
	if err != nil {
		return 0, err
	}
	var kib float64
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	if _, err := fmt.Sscan(peak, &kib); err != nil {
		return 0, fmt.Errorf("no peak in the process's status: %w", err)
	}
	const resetPeak = "5" // see proc_pid_clear_refs(5)
	return kib * 1024, os.WriteFile(fmt.Sprintf("/proc/%d/clear_refs", s.PID()), []byte(resetPeak), 0)
}
