// Package connection rates single Zeek connections. Its features hold no time,
// address or port, and only what an ECS index keeps of conn.log.
package connection

import (
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/valence-siem/valence/mappings"
	"github.com/valence-siem/valence/mappings/ids"
)

// states are the values of conn_state, after the missing one.
var states = []string{"", "S0", "SF", "REJ", "OTH", "S1", "S2", "S3", "RSTO", "RSTR", "RSTOS0", "RSTRH", "SH", "SHR"}

// historyLetters are the events of a history that get a column: capitals for the originator.
const historyLetters = "SsHhAaDdFfRrTt"

// counters are the numeric fields. Payload sizes are left out, since ECS drops them.
var counters = [...]string{"missed_bytes", "orig_pkts", "orig_ip_bytes", "resp_pkts", "resp_ip_bytes"}

// unset is the duration of a connection of one packet.
const unset time.Duration = -1

// Features describe one connection.
type Features struct {
	Duration time.Duration // in whole microseconds, or unset
	Counts   [len(counters)]uint64
	History  uint16 // one bit for each of historyLetters
	Protocol ids.Protocol
	State    uint8
}

// Is reports whether an event is a finished connection.
func Is(e *mappings.Event) bool { return e.Channel == "conn" && e.Family == mappings.Zeek }

// FeaturesOf reads a connection.
func FeaturesOf(e *mappings.Event) Features {
	f := Features{Duration: duration(e.Text("duration")), Protocol: ids.ProtocolOf(e.Text("proto"))}
	for i, name := range counters {
		if text := e.Text(name); text != "" && text != "0" {
			f.Counts[i], _ = strconv.ParseUint(text, 10, 64)
		}
	}
	state := e.Text("conn_state")
	for i, name := range states {
		if name == state {
			f.State = uint8(i)
			break
		}
	}
	for _, letter := range []byte(e.Text("history")) {
		if i := strings.IndexByte(historyLetters, letter); i >= 0 {
			f.History |= 1 << i
		}
	}
	return f
}

// Length is how long the connection lasted.
func (f *Features) Length() time.Duration { return max(f.Duration, 0) }

// Answered reports whether the responder sent anything.
func (f *Features) Answered() bool { return f.Counts[3] > 0 }

func duration(text string) time.Duration {
	const longestSeconds = 1e9
	if text == "" {
		return unset
	}
	seconds, err := strconv.ParseFloat(text, 64)
	if err != nil || !(seconds >= 0) {
		return unset
	}
	return time.Duration(math.Round(min(seconds, longestSeconds)*1e6)) * time.Microsecond
}
