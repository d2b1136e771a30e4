package traffic

import (
	"net"
	"net/netip"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/valence-siem/valence/mappings"
)

const (
	maxNameBytes = 253
	maxAnswers   = 16
	// A connection counts towards an upload from this size, if it sent lopsided times what it received.
	leastBulkBytes = 16 << 10
	lopsided       = 4
)

// Add counts an event, if it is a Zeek connection, lookup, request or handshake.
func (m *Minute) Add(e *mappings.Event) {
	if e.Family != mappings.Zeek {
		return
	}
	switch e.Channel {
	case "conn":
		m.addConnection(e)
	case "dns":
		m.addAnswers(e)
	case "http":
		m.addRequest(e, e.Text("host"), isProxyRequest(e))
	case "ssl", "quic":
		m.addRequest(e, e.Text("server_name"), false)
	}
}

func (m *Minute) put(c class, f *flow) {
	seed := uint64(f.Port)<<8 | uint64(f.Flags)
	if f.Name != "" {
		seed = xxh3.HashStringSeed(f.Name, seed)
	}
	f.ID = uint64(c)<<classShift | xxh3.HashSeed(f.Address[:], seed)%hashRange
	m.Flows.add(f)
}

// flowTo reports false for what is not one host's address.
func flowTo(e *mappings.Event, written string) (flow, bool) {
	address, err := netip.ParseAddr(written)
	f := flow{Address: address.As16(), Count: 1, Seconds: 1 << e.Time.Second()}
	if IsPrivate(address) {
		f.Flags = inward
	}
	return f, err == nil && (address.IsGlobalUnicast() || address.IsLinkLocalUnicast())
}

func (m *Minute) addConnection(e *mappings.Event) {
	m.Local = m.Local || isTrue(e.Text("local_orig"))
	f, ok := flowTo(e, e.Text("id.resp_h"))
	if !ok {
		return
	}
	if !f.is(inward) && isTrue(e.Text("local_resp")) {
		f.Flags |= inward
	}
	switch e.Text("proto") {
	case "icmp":
		m.addPing(e, &f)
		return
	case "udp":
		f.Flags |= udp
	}
	f.Port = uint16(number(e.Text("id.resp_p")))
	switch {
	case hasFailed(e):
		m.put(failed, &f)
	case f.is(inward) && isAdministration(f.Port):
		m.put(managed, &f)
	case !isRoutine(&f):
		m.put(answered, &f)
	}
	if f.is(inward) && !isProxyPort(f.Port) {
		return
	}
	if f.Sent = number(e.Text("orig_ip_bytes")); f.Sent >= leastBulkBytes && f.Sent/lopsided >= number(e.Text("resp_ip_bytes")) {
		m.put(bulk, &f)
	}
}

func hasFailed(e *mappings.Event) bool {
	switch e.Text("conn_state") {
	case "S0", "REJ", "RSTOS0", "SH":
		return true
	case "OTH": // no handshake, as in a flood or a scan with crafted packets
		return e.Text("resp_pkts") == "0"
	}
	return false
}

// addPing relies on Zeek writing the ICMP type as the source port.
func (m *Minute) addPing(e *mappings.Event, f *flow) {
	if kind := e.Text("id.orig_p"); (kind == "8" || kind == "128") && e.Text("resp_pkts") == "0" {
		f.Flags |= icmp
		m.put(failed, f)
	}
}

func (m *Minute) addAnswers(e *mappings.Event) {
	answers := e.Text("answers")
	if answers == "" {
		return
	}
	isVendor, read := isFamiliar(hostName(e.Text("query"))), 0
	for answer := range strings.SplitSeq(answers, ",") {
		if read++; read > maxAnswers {
			return
		}
		if f, ok := flowTo(e, answer); ok {
			m.Local = true
			if isVendor {
				f.Flags |= familiar
			}
			if !f.is(inward) {
				m.put(resolved, &f)
			}
		}
	}
}

// addRequest leaves the name empty where the client gave none, or only an address.
func (m *Minute) addRequest(e *mappings.Event, host string, toProxy bool) {
	f, ok := flowTo(e, e.Text("id.resp_h"))
	if !ok {
		return
	}
	f.Name, f.Port = hostName(host), uint16(number(e.Text("id.resp_p")))
	if toProxy || f.is(inward) && isProxyPort(f.Port) && e.Channel == "ssl" {
		f.Flags |= proxied
	} else if isAddress(f.Name) {
		f.Name = ""
	}
	if isFamiliar(f.Name) {
		f.Flags |= familiar
	}
	if f.is(proxied) || !isRoutine(&f) {
		m.put(named, &f)
	}
}

func isProxyRequest(e *mappings.Event) bool {
	return e.Text("method") == "CONNECT" || strings.HasPrefix(e.Text("uri"), "http://") || strings.Contains(e.Text("proxied"), "PROXY-CONNECTION")
}

func hostName(written string) string {
	if strings.Contains(written, ":") {
		if host, _, err := net.SplitHostPort(written); err == nil {
			written = host
		}
	}
	return strings.ToLower(strings.TrimSuffix(written[:min(len(written), maxNameBytes)], "."))
}

func isAddress(name string) bool {
	return name != "" && (name[len(name)-1] <= '9' && strings.Trim(name, "0123456789.") == "" || strings.Contains(name, ":"))
}

func isTrue(value string) bool { return value == "T" || value == "true" }

// number is 0 for what is no number.
func number(value string) uint64 {
	if value == "" { // common, and ParseUint would allocate an error
		return 0
	}
	n, _ := strconv.ParseUint(value, 10, 63)
	return n
}
