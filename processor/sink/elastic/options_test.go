package elastic

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func saved(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func fromEnvironment(variables map[string]string) (Options, error) {
	var o Options
	err := o.ReadEnvironment(func(name string) string { return variables[strings.TrimPrefix(name, "VALENCE_ELASTIC_")] })
	return o, err
}

func TestASecretFileReadsAlikeHoweverItWasSaved(t *testing.T) {
	for _, content := range []string{"pw", "pw\n", "\ufeffpw\r\n\r\n", "\xff\xfep\x00w\x00\r\x00\n\x00"} {
		o, err := fromEnvironment(map[string]string{"USERNAME": "ann", "PASSWORD_FILE": saved(t, content), "API_KEY": "k", "CA_FILE": "ca"})
		if err != nil || o.Password != "pw" || o.Username != "ann" || o.APIKey != "k" || o.CAFile != "ca" {
			t.Errorf("%q gave password %q, %+v, %v", content, string(o.Password), o, err)
		}
	}
}

func TestAnUnusableSecretFileIsNamed(t *testing.T) {
	for want, variables := range map[string]map[string]string{
		"keep one":    {"API_KEY": "k", "API_KEY_FILE": "f"},
		"is empty":    {"API_KEY_FILE": saved(t, "\n")},
		"cannot read": {"PASSWORD_FILE": "hunter2"},
	} {
		_, err := fromEnvironment(variables)
		requireRefusal(t, err, want)
	}
}

func TestNewRefusesUnsafeOrUnclearOptions(t *testing.T) {
	const url = "https://es.invalid:9200"
	for want, o := range map[string]Options{
		"holds credentials":  {URL: "https://ann:hunter2@es.invalid"},
		"must look like":     {URL: "es.invalid:9200"},
		"unencrypted":        {URL: "http://es.invalid:9200", APIKey: "hunter2"},
		"keep one":           {URL: url, APIKey: "k", Username: "ann", Password: "hunter2"},
		"or neither":         {URL: url, Password: "hunter2"},
		`"encoded" form`:     {URL: url, APIKey: "id:hunter2"},
		"no PEM certificate": {URL: url, CAFile: saved(t, "text")},
		"index prefix":       {URL: url, IndexPrefix: "A*"},
	} {
		_, err := New(o)
		requireRefusal(t, err, want)
	}
}

func requireRefusal(t *testing.T, err error, want string) {
	t.Helper()
	requireError(t, err, want)
	if err != nil && strings.Contains(err.Error(), "hunter2") {
		t.Errorf("a secret shows in %q", err)
	}
}
