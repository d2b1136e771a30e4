package remote

import (
	"crypto/tls"
	"crypto/x509"
	"errors"
	"fmt"
)

// TLS names PEM files. The zero value trusts the system's authorities.
type TLS struct {
	Variables string // what the names of the variables start with, for messages
	CAFile    string // certificates to trust in place of the system's
	CertFile  string // a client certificate
	KeyFile   string
}

// ReadTLS reads the variables prefix+CA_FILE, CERT_FILE and KEY_FILE.
func ReadTLS(getenv func(string) string, prefix string) TLS {
	return TLS{prefix, getenv(prefix + "CA_FILE"), getenv(prefix + "CERT_FILE"), getenv(prefix + "KEY_FILE")}
}

// Config verifies the server, and offers the client certificate if there is one.
func (t TLS) Config() (*tls.Config, error) {
	config := new(tls.Config)
	if t.CAFile != "" {
		pem, err := readText(t.CAFile, t.Variables+"CA_FILE")
		if err != nil {
			return nil, err
		}
		if config.RootCAs = x509.NewCertPool(); !config.RootCAs.AppendCertsFromPEM(pem) {
			return nil, fmt.Errorf("%s holds no PEM certificate", t.CAFile)
		}
	}
	if t.CertFile == "" && t.KeyFile == "" {
		return config, nil
	}
	if t.CertFile == "" || t.KeyFile == "" {
		return nil, fmt.Errorf("set both %sCERT_FILE and %[1]sKEY_FILE, or neither", t.Variables)
	}
	certificate, certErr := readText(t.CertFile, t.Variables+"CERT_FILE")
	key, keyErr := readText(t.KeyFile, t.Variables+"KEY_FILE")
	if err := errors.Join(certErr, keyErr); err != nil {
		return nil, err
	}
	pair, err := tls.X509KeyPair(certificate, key)
	if err != nil {
		return nil, fmt.Errorf("the client certificate %s: %w (both files must be PEM, and the key not encrypted)", t.CertFile, err)
	}
	config.Certificates = []tls.Certificate{pair}
	return config, nil
}
