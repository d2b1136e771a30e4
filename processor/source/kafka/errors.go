package kafka

import (
	"crypto/tls"
	"errors"

	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/valence-siem/valence/processor/remote"
)

// errOutOfStep ends a membership whose partitions may have stopped halfway through a step.
var errOutOfStep = errors.New("out of step with the group")

// isLasting reports whether only an operator can mend a failure.
func isLasting(err error) bool {
	for _, lasting := range []error{
		kerr.SaslAuthenticationFailed, kerr.UnsupportedSaslMechanism, kerr.IllegalSaslState, kerr.TopicAuthorizationFailed,
		kerr.GroupAuthorizationFailed, kerr.InvalidSessionTimeout, kerr.InconsistentGroupProtocol, kerr.InvalidTopicException,
	} {
		if errors.Is(err, lasting) {
			return true
		}
	}
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	_, plaintext := errors.AsType[tls.RecordHeaderError](err)
	return untrusted || plaintext
}

func mayPass(err error) error {
	if isLasting(err) {
		return err
	}
	return remote.Transient(err)
}
