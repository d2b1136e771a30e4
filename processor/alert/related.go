package alert

import (
	"iter"
	"net/netip"
	"slices"
	"strings"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mappings/ecs"
	"github.com/valence-siem/valence/processor/evidence"
)

const maxRelated = 32

// Related lists what an alert's events name, for pivoting.
type Related struct {
	Users, Hosts, IPs, Hashes []string
}

// Related gathers from the weightiest evidence first.
func (a *Alert) Related() Related {
	var r Related
	if !a.Entity.IsAddress() {
		addName(&r.Hosts, a.Host)
	}
	for _, address := range a.Facts.Addresses {
		addAddress(&r.IPs, address)
	}
	for _, sample := range samplesOf(a.byWeight()) {
		r.addEvent(sample.Event.Event())
		addAddress(&r.IPs, sample.From.Address)
		addName(&r.Hosts, sample.From.Host)
	}
	for _, item := range a.Verdicts {
		for _, to := range item.Verdict.Destinations {
			addAddress(&r.IPs, to.IP)
			addName(&r.Hosts, to.Domain)
		}
	}
	return r
}

func (r *Related) addEvent(e *mappings.Event) {
	addName(&r.Users, evidence.Subject(e).Name)
	addName(&r.Users, evidence.Target(e).Name)
	for name, value := range e.Fields() {
		switch name {
		case "SourceIp", "DestinationIp", "IpAddress", "SourceAddress", "DestAddress", "ClientAddress", "Address", "id.orig_h", "id.resp_h":
			addAddress(&r.IPs, value)
		case "DestinationHostname", "QueryName", "WorkstationName", "TargetServerName", "query", "server_name":
			addName(&r.Hosts, value)
		case "Hashes", "Hash", "md5", "sha1", "sha256":
			for pair := range strings.SplitSeq(value, ",") {
				if hash := pair[strings.IndexByte(pair, '=')+1:]; strings.Trim(hash, "0") != "" {
					addName(&r.Hashes, hash)
				}
			}
		}
	}
}

func (r Related) document(d *ecs.Document) {
	d.SetTexts("related.user", r.Users)
	d.SetTexts("related.hosts", r.Hosts)
	d.SetTexts("related.ip", r.IPs)
	d.SetTexts("related.hash", r.Hashes)
}

// gatherLinks notes what can tie the alert to others. Beside notable evidence,
// the rest links nothing: it is mostly the host's daily work.
func (a *Alert) gatherLinks() {
	f := a.Facts
	if f.Addresses = a.Addresses; a.Entity.IsAddress() {
		f.Addresses = []string{a.Entity.Name}
	}
	items := a.byWeight()
	for item, sample := range samplesOf(items) {
		if !item.Notable() && items[0].Notable() {
			break
		}
		e := sample.Event.Event()
		if actor := evidence.Actor(e); !actor.System {
			addName(&f.Accounts, actor.String())
		}
		addAddress(&f.Peers, sample.From.Address)
		addName(&f.Peers, sample.From.Host)
		if item.Rule != nil && slices.Contains(tacticsOf(item.Rule.Techniques, item.Rule.Tactics), "lateral-movement") {
			for _, field := range []string{"id.resp_h", "DestinationIp", "IpAddress"} {
				addAddress(&f.Peers, e.Text(field))
			}
		}
	}
	// A failed logon often leaves out the domain of an account that another event names in full.
	all := slices.Clone(f.Accounts)
	f.Accounts = slices.DeleteFunc(f.Accounts, func(name string) bool {
		return slices.ContainsFunc(all, func(full string) bool { return strings.HasSuffix(full, `\`+name) })
	})
}

// samplesOf yields each kept event once, with the first evidence that has it.
func samplesOf(items evidence.Set) iter.Seq2[*evidence.Evidence, *evidence.Sample] {
	return func(yield func(*evidence.Evidence, *evidence.Sample) bool) {
		seen := map[uint64]bool{}
		for i := range items {
			for _, sample := range items[i].Samples {
				if !seen[sample.Digest] && !yield(&items[i], sample) {
					return
				}
				seen[sample.Digest] = true
			}
		}
	}
}

func addName(list *[]string, name string) {
	const longestName = 256
	name = strings.ToLower(strings.TrimSpace(name))
	if name != "" && name != "-" && len(name) <= longestName && len(*list) < maxRelated && !slices.Contains(*list, name) {
		*list = append(*list, name)
	}
}

func addAddress(list *[]string, text string) {
	if address, err := netip.ParseAddr(text); err == nil && address.Unmap().IsGlobalUnicast() {
		addName(list, address.Unmap().WithZone("").String())
	}
}
