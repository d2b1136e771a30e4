// Package opensearch gives tests the real server that `make test` starts.
package opensearch

import (
	"bytes"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
)

// URL returns the server's address. Where there is none it skips the test, or
// fails it in CI.
func URL(t testing.TB) string {
	t.Helper()
	url := os.Getenv("VALENCE_TEST_ELASTIC_URL")
	if url == "" {
		if os.Getenv("CI") == "true" {
			t.Fatal("no OpenSearch: run the tests through `make test`")
		}
		t.Skip("skipped: needs OpenSearch; run `make test` or set VALENCE_TEST_ELASTIC_URL")
	}
	return strings.TrimRight(url, "/")
}

// Prefix returns an index prefix of the test's own, which is emptied when it ends.
func Prefix(t testing.TB) string {
	t.Helper()
	URL(t)
	prefix := "test-" + strings.ToLower(rand.Text())
	t.Cleanup(func() { Empty(t, prefix) })
	return prefix
}

// Empty deletes the indices and templates under a prefix.
func Empty(t testing.TB, prefix string) {
	t.Helper()
	var indices map[string]json.RawMessage
	Do(t, http.MethodGet, "/"+prefix+"-*/_alias", "", &indices)
	for name := range indices {
		Do(t, http.MethodDelete, "/"+name, "", nil)
	}
	Do(t, http.MethodDelete, "/_index_template/"+prefix+"-*", "", nil)
	Do(t, http.MethodDelete, "/_ingest/pipeline/"+prefix+"-*", "", nil)
}

var writtenAt = regexp.MustCompile(`,"written":\d+|"written":\d+,?`)

// Sources returns every document under an index pattern, by id, without the time at which it was written.
func Sources(t testing.TB, pattern string) map[string]json.RawMessage {
	t.Helper()
	Do(t, http.MethodPost, "/"+pattern+"/_refresh", "", nil)
	var reply struct {
		Hits struct {
			Total struct{ Value int }
			Hits  []struct {
				ID     string          `json:"_id"`
				Source json.RawMessage `json:"_source"`
			}
		}
	}
	Do(t, http.MethodGet, "/"+pattern+"/_search?size=10000&track_total_hits=true", "", &reply)
	sources := map[string]json.RawMessage{}
	for _, hit := range reply.Hits.Hits {
		sources[hit.ID] = writtenAt.ReplaceAll(hit.Source, nil)
	}
	if total := reply.Hits.Total.Value; total != len(sources) {
		t.Fatalf("%s holds %d documents, but one search gave %d distinct ids", pattern, total, len(sources))
	}
	return sources
}

// Do sends one request and decodes its reply, unless reply is nil. It fails the
// test on any error, apart from deleting what is not there.
func Do(t testing.TB, method, path, body string, reply any) {
	t.Helper()
	response := send(t, method, path, body)
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	absent := method == http.MethodDelete && response.StatusCode == http.StatusNotFound
	if err != nil || response.StatusCode >= http.StatusMultipleChoices && !absent {
		t.Fatalf("%s %s: %s, %v: %s", method, path, response.Status, err, text)
	}
	if reply != nil {
		if err := json.Unmarshal(text, reply); err != nil {
			t.Fatalf("%s %s: %v", method, path, err)
		}
	}
}

// send asks again while the server is unavailable, as it is for an index whose shard is still starting.
func send(t testing.TB, method, path, body string) *http.Response {
	t.Helper()
	const patience = 30 * time.Second
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		request, err := http.NewRequest(method, URL(t)+path, strings.NewReader(body))
		if err != nil {
			t.Fatal(err)
		}
		request.Header.Set("Content-Type", "application/json")
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		if response.StatusCode != http.StatusServiceUnavailable || time.Now().After(deadline) {
			return response
		}
		response.Body.Close()
	}
}

// Load makes an index that maps only times, and stores one document for each line.
func Load(t testing.TB, index string, shards int, lines []byte) {
	t.Helper()
	Do(t, http.MethodPut, "/"+index, fmt.Sprintf(`{"settings":{"number_of_shards":%d,"number_of_replicas":0},`+
		`"mappings":{"dynamic":false,"properties":{"@timestamp":{"type":"date"}}}}`, shards), nil)
	for batch := range slices.Chunk(slices.Collect(bytes.Lines(lines)), 5000) {
		var reply struct{ Errors bool }
		const action = `{"create":{}}` + "\n"
		if Do(t, http.MethodPost, "/"+index+"/_bulk?refresh&filter_path=errors", action+string(bytes.Join(batch, []byte(action))), &reply); reply.Errors {
			t.Fatalf("%s refused some of its documents", index)
		}
	}
}
