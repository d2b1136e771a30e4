package remote

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// savedPEM writes a file as Notepad does.
func savedPEM(t *testing.T, kind string, der []byte) string {
	path, text := filepath.Join(t.TempDir(), "pem"), string(pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der}))
	if err := os.WriteFile(path, []byte("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTLSIsVerifiedBothWays(t *testing.T) {
	quiet := http.HandlerFunc(func(http.ResponseWriter, *http.Request) {})
	server, plain := httptest.NewUnstartedServer(quiet), httptest.NewServer(quiet)
	defer plain.Close()
	server.Config.ErrorLog = log.New(io.Discard, "", 0)
	// In TLS 1.3 the refusal of a client races with its request.
	server.TLS = &tls.Config{ClientAuth: tls.RequireAnyClientCert, MaxVersion: tls.VersionTLS12}
	server.StartTLS()
	defer server.Close()
	key, err := x509.MarshalPKCS8PrivateKey(server.TLS.Certificates[0].PrivateKey)
	if err != nil {
		t.Fatal(err)
	}
	certificate := savedPEM(t, "CERTIFICATE", server.Certificate().Raw)
	for _, tc := range []struct {
		url  string
		tls  TLS
		want string
	}{
		{server.URL, TLS{}, "X_CA_FILE"},
		{server.URL, TLS{CAFile: certificate}, "X_CERT_FILE"},
		{server.URL, TLS{CAFile: certificate, CertFile: certificate, KeyFile: savedPEM(t, "PRIVATE KEY", key)}, ""},
		{strings.Replace(plain.URL, "http", "https", 1), TLS{}, "does not speak TLS"},
	} {
		tc.tls.Variables = "X_"
		s, err := New(Settings{URL: tc.url, TLS: tc.tls})
		if err != nil {
			t.Fatal(err)
		}
		_, _, err = s.Post(t.Context(), "/", http.Header{}, nil)
		if s.Close(); (err == nil) != (tc.want == "") || err != nil && (IsTransient(err) || !strings.Contains(err.Error(), tc.want)) {
			t.Errorf("error = %v, want a lasting one with %q", err, tc.want)
		}
	}
}

func TestAURLIsRefusedWithoutBeingQuoted(t *testing.T) {
	for _, s := range []Settings{
		{URL: "https://ann:hush@host.invalid", WholeURL: true},
		{URL: "https://host.invalid/%zzhush", WholeURL: true},
		{URL: "https://host.invalid/?token=hush"},
		{URL: "http://host.invalid/hush", WholeURL: true, Secrets: []Secret{"hush"}},
	} {
		if _, err := New(s); err == nil || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: error = %v", s.URL, err)
		}
	}
}
