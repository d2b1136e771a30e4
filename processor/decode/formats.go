package decode

import (
	"github.com/valence-siem/valence/processor/decode/csvlog"
	"github.com/valence-siem/valence/processor/decode/eventxml"
	"github.com/valence-siem/valence/processor/decode/evtx"
	"github.com/valence-siem/valence/processor/decode/format"
	"github.com/valence-siem/valence/processor/decode/idslog"
	"github.com/valence-siem/valence/processor/decode/jsonlog"
	"github.com/valence-siem/valence/processor/decode/splunk"
	"github.com/valence-siem/valence/processor/decode/zeektsv"
)

// formats lists what can be read. The first that detects a file takes it, so
// those with a fixed signature go before those that search the head.
func formats() []format.Format {
	return []format.Format{
		evtx.Format(),
		idslog.Unified2(),
		zeektsv.Format(),
		idslog.Fast(),
		csvlog.Format(),
		splunk.Format(),
		eventxml.Format(),
		jsonlog.Documents(),
		jsonlog.Lines(),
	}
}
