// Package remote is what every client of an HTTP service shares: secrets that do
// not print, verified TLS, no redirects, and one way to wait and try again.
package remote

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Secret is text that prints and marshals as a placeholder.
type Secret string

// Redacted stands in for a secret.
const Redacted = "[redacted]"

// String hides the secret.
func (Secret) String() string { return Redacted }

// GoString hides the secret.
func (Secret) GoString() string { return Redacted }

// MarshalText hides the secret.
func (Secret) MarshalText() ([]byte, error) { return []byte(Redacted), nil }

// ReadSecret reads the variable name, or the file that name_FILE names.
func ReadSecret(getenv func(string) string, name string) (Secret, error) {
	value, file := getenv(name), getenv(name+"_FILE")
	if file == "" {
		return Secret(value), nil
	}
	if value != "" {
		return "", fmt.Errorf("both %s and %[1]s_FILE are set: keep one", name)
	}
	text, err := readText(file, name+"_FILE")
	if err != nil {
		return "", err
	}
	if value = strings.Trim(string(text), "\r\n"); value == "" {
		return "", fmt.Errorf("the file that %s_FILE names is empty", name)
	}
	return Secret(value), nil
}

// ReadToken is ReadSecret for one word that goes into a header.
func ReadToken(getenv func(string) string, name string) (Secret, error) {
	secret, err := ReadSecret(getenv, name)
	token := strings.TrimSpace(string(secret))
	if strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return "", fmt.Errorf("%s must be the token alone, on one line", name)
	}
	return Secret(token), err
}

// readText names the variable in its errors and not the path, which may be a
// secret that was set in the wrong variable.
func readText(path, variable string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the file that %s names: %w", variable, errors.Unwrap(err))
	}
	content, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return content, err
}
