package kafka

import (
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/twmb/franz-go/pkg/kfake"
)

func TestTLSIsVerifiedAndSecretsComeFromTheEnvironment(t *testing.T) {
	certified := httptest.NewTLSServer(nil)
	defer certified.Close()
	authority := filepath.Join(t.TempDir(), "ca.pem")
	if err := os.WriteFile(authority, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certified.Certificate().Raw}), 0o600); err != nil {
		t.Fatal(err)
	}
	cluster, err := kfake.NewCluster(kfake.NumBrokers(1), kfake.SeedTopics(1, "events"), kfake.TLS(certified.TLS),
		kfake.EnableSASL(), kfake.Superuser("SCRAM-SHA-512", "valence", "sesame"))
	if err != nil {
		t.Fatal(err)
	}
	defer cluster.Close()
	for _, tc := range []struct {
		o                  Options
		ca, password, want string
	}{
		{Options{Topic: "events"}, authority, "sesame", ""},
		{Options{Topic: "events"}, "", "sesame", "certificate"},
		{Options{Topic: "evnts"}, authority, "sesame", "topic evnts"},
		{Options{Topic: "events"}, authority, "", "VALENCE_KAFKA_PASSWORD"},
		{Options{Topic: "events", SASL: "plain", Plaintext: true}, "", "sesame", "in the clear"},
		{Options{Topic: "events", SASL: "kerberos"}, "", "sesame", "use scram-sha-512"},
		{Options{}, "", "sesame", "a topic"},
	} {
		env := map[string]string{variables + "CA_FILE": tc.ca, variables + "USERNAME": "valence", variables + "PASSWORD": tc.password}
		tc.o.Brokers, tc.o.Getenv = cluster.ListenAddrs(), func(name string) string { return env[name] }
		c, err := New(tc.o)
		if err == nil {
			err = c.Check(t.Context())
		}
		if (err == nil) != (tc.want == "") || err != nil && (!strings.Contains(err.Error(), tc.want) || strings.Contains(err.Error(), "sesame")) {
			t.Errorf("got %v, want an error with %q", err, tc.want)
		}
	}
}
