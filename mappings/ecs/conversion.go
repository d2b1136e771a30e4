package ecs

import (
	"math"
	"net/netip"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/valence-siem/valence/mappings"
)

// A conversion turns a native value into one that is valid for an ECS type, and back.
type conversion struct {
	fieldType Type
	part      Part
	digest    string // a rule's name for the one hash that it takes from a list
	// apply appends nothing where the value has no ECS form.
	apply func(dst []byte, native string) []byte
	// undo rebuilds the native value from the named field and its neighbours.
	// It is nil where they say too little.
	undo func(doc Source, name string) (string, bool)
}

var (
	asText          = conversion{Keyword, Whole, "", appendText, Source.Text}
	asCopy          = conversion{Keyword, Whole, "", appendText, nil}
	asIP            = conversion{IP, Whole, "", appendIP, Source.Text}
	asInteger       = conversion{Long, Whole, "", appendDecimal, Source.Text}
	asHexInteger    = conversion{Long, Whole, "", appendDecimal, undoDecimal}
	asNanoseconds   = conversion{Long, Computed, "", appendNanoseconds, undoNanoseconds}
	asBaseName      = conversion{Keyword, BaseName, "", appendBaseName, nil}
	asAccountName   = conversion{Keyword, BaseName, "", appendBaseName, undoAccount}
	asAccountDomain = conversion{Keyword, Computed, "", appendAccountDomain, nil}
	asDirection     = conversion{Keyword, Computed, "", appendDirection, undoWords("egress", "true", "outbound", "true", "ingress", "false", "inbound", "false")}
	asRegistryData  = conversion{Keyword, Whole, "", appendText, undoRegistryData}
)

// asHash takes one digest from Sysmon's "SHA1=...,MD5=..." list.
func asHash(algorithm string) conversion {
	return conversion{fieldType: Keyword, digest: strings.ToLower(algorithm), apply: func(dst []byte, list string) []byte {
		for list != "" {
			var item string
			item, list, _ = strings.Cut(list, ",")
			if name, digest, _ := strings.Cut(item, "="); strings.EqualFold(name, algorithm) {
				return appendLower(dst, digest)
			}
		}
		return dst
	}}
}

func appendText(dst []byte, s string) []byte { return append(dst, s...) }

func appendLower(dst []byte, s string) []byte {
	for _, r := range s {
		dst = utf8.AppendRune(dst, unicode.ToLower(r))
	}
	return dst
}

func appendIP(dst []byte, s string) []byte {
	addr, err := netip.ParseAddr(s)
	if err != nil {
		return dst
	}
	return addr.WithZone("").Unmap().AppendTo(dst)
}

func appendDecimal(dst []byte, s string) []byte {
	base := 10
	if len(s) > 2 && strings.EqualFold(s[:2], "0x") {
		s, base = s[2:], 16
	}
	n, err := strconv.ParseInt(s, base, 64)
	if err != nil {
		return dst
	}
	return strconv.AppendInt(dst, n, 10)
}

func appendNanoseconds(dst []byte, seconds string) []byte {
	f, err := strconv.ParseFloat(seconds, 64)
	if f *= 1e9; err == nil && math.Abs(f) < math.MaxInt64 {
		return strconv.AppendInt(dst, int64(math.Round(f)), 10)
	}
	return dst
}

func appendBaseName(dst []byte, path string) []byte {
	return append(dst, mappings.BaseName(path)...)
}

func appendAccountDomain(dst []byte, account string) []byte {
	return append(dst, account[:max(0, strings.LastIndexByte(account, '\\'))]...)
}

func appendDirection(dst []byte, initiated string) []byte {
	switch {
	case strings.EqualFold(initiated, "true"):
		return append(dst, "egress"...)
	case strings.EqualFold(initiated, "false"):
		return append(dst, "ingress"...)
	}
	return dst
}
