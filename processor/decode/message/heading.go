package message

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/processor/decode/format"
)

// A Heading is the text that a record gives for an event's header.
type Heading struct {
	Code, Channel, Provider, Host, RecordID, Level, Keywords string
}

// Fill sets all of a Windows event's header but its time and place.
func (h *Heading) Fill(e *mappings.Event) error {
	// Tools that hold every number as a float write 4688.0.
	code, err := strconv.ParseUint(strings.TrimSuffix(h.Code, ".0"), 10, 32)
	if err != nil {
		return fmt.Errorf("%w: it is %.60q", format.ErrNoEventID, h.Code)
	}
	e.Family = mappings.Windows
	e.Code = int(code & 0xffff) // the upper half, where a tool leaves it in, is the qualifiers
	e.Channel, e.Provider, e.Host, e.RecordID = h.Channel, h.Provider, h.Host, 0
	if h.RecordID != "" {
		e.RecordID, _ = strconv.ParseUint(strings.TrimSuffix(h.RecordID, ".0"), 10, 64)
	}
	e.Level, e.Keywords = mappings.ParseLevel(h.Level), mappings.ParseKeywords(h.Keywords)
	return nil
}

// Identify replaces a provider's display name with its own, and gives an event
// that names no channel the one that its provider writes to.
func Identify(h *mappings.Header) {
	var buffer [64]byte
	o, known := origins()[string(appendKey(buffer[:0], h.Provider))]
	if h.Provider == "EventLog" && h.Code >= 6000 { // the service, not the provider of nearly the same name
		o = origin{h.Provider, "System"}
	}
	if !known {
		return
	}
	switch {
	case o.provider == powerShell && (h.Channel == classicPowerShell || h.Code < 4096 && h.Channel == ""):
		o = origin{"PowerShell", classicPowerShell}
	case o.provider == eventLog && h.Code >= 1100 && h.Code <= 1108:
		o.channel = "Security"
	case o.provider == auditing:
		h.Level = 0 // shown as Information
	}
	h.Provider, h.Channel = o.provider, cmp.Or(h.Channel, o.channel)
}

// appendKey spells a name in lower case, without the prefix that Event Viewer leaves out.
func appendKey(dst []byte, name string) []byte {
	const prefix = "microsoft-windows-"
	if len(name) > len(prefix) && strings.EqualFold(name[:len(prefix)], prefix) {
		name = name[len(prefix):]
	}
	return appendLower(dst, name)
}

func appendLower(dst []byte, text string) []byte {
	for i := range len(text) {
		c := text[i]
		if c-'A' < 26 {
			c |= 0x20
		}
		dst = append(dst, c)
	}
	return dst
}
