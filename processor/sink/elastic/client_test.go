package elastic

import (
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"
)

func TestAWrongServerOrCredentialIsNamedAtOnce(t *testing.T) {
	elsewhere := serve(t, func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") })
	for _, tc := range []struct {
		status     int
		body, want string
	}{
		{200, "<html>", "not from Elasticsearch"},
		{200, `{"ok":true}`, "not from Elasticsearch"},
		{404, "no such page", "not from Elasticsearch"},
		{405, "", "not from Elasticsearch"},
		{307, "", "follows no redirect"},
		{401, `{"error":{"type":"security_exception"}}`, "credentials are missing or wrong"},
		{403, `{"error":{"type":"security_exception","reason":"no"}}`, "reading index templates: permission denied"},
	} {
		url := serve(t, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", elsewhere)
			w.WriteHeader(tc.status)
			fmt.Fprint(w, tc.body)
		})
		requireError(t, open(t, Options{URL: url, APIKey: "a2V5"}).Write(t.Context(), matches(1)), tc.want)
	}
}

func TestCredentialsAreSentButNeverShown(t *testing.T) {
	for want, o := range map[string]Options{
		"APIKey c2VjcmV0":        {APIKey: "c2VjcmV0"},
		"Basic YW5uOmh1bnRlcjI=": {Username: "ann", Password: "hunter2"},
	} {
		o.URL = serve(t, func(w http.ResponseWriter, r *http.Request) {
			if got := r.Header.Get("Authorization"); got != want {
				t.Errorf("Authorization = %q, want %q", got, want)
			}
			w.WriteHeader(http.StatusBadRequest)
			fmt.Fprintf(w, `{"error":{"type":"echo","reason":%q}}`, want)
		})
		err := open(t, o).Setup(t.Context())
		requireError(t, err, redacted)
		if shown := fmt.Sprintf("%v %+v %#[2]v", err, o); strings.Contains(shown, strings.Fields(want)[1]) || strings.Contains(shown, "hunter2") {
			t.Errorf("a secret shows in %s", shown)
		}
	}
}

func TestTLSIsVerified(t *testing.T) {
	server := httptest.NewUnstartedServer(standIn(storeAll))
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	server.StartTLS()
	defer server.Close()
	requireError(t, open(t, Options{URL: server.URL}).Setup(t.Context()), "VALENCE_ELASTIC_CA_FILE")

	certificate := string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw}))
	caFile := saved(t, "\ufeff"+strings.ReplaceAll(certificate, "\n", "\r\n"))
	write(t, open(t, Options{URL: server.URL + "/behind/a/path/", CAFile: caFile}), matches(1)...)

	plain := strings.Replace(serve(t, standIn(storeAll)), "http", "https", 1)
	requireError(t, open(t, Options{URL: plain, GiveUpAfter: 10 * time.Second}).Setup(t.Context()), "does not speak TLS")
}
