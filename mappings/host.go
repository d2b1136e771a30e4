package mappings

import (
	"net/netip"
	"strings"
)

// SplitHost separates a host's own name from its domain, which its logs write
// in some records only. An address stays whole.
func SplitHost(name string) (short, domain string) {
	short, domain, found := strings.Cut(name, ".")
	if !found || short == "" || isAddress(name) {
		return name, ""
	}
	return short, domain
}

// isAddress spares names the parser, whose error allocates. An address with a dot ends in a digit, or has a zone.
func isAddress(name string) bool {
	if last := name[len(name)-1]; last-'0' > 9 && !strings.Contains(name, "%") {
		return false
	}
	_, err := netip.ParseAddr(name)
	return err == nil
}
