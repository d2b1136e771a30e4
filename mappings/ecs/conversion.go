package ecs

import (
	"math"
	"net/netip"
	"strconv"
	"strings"
)

// A conversion turns a native value into one that is valid for an ECS type.
type conversion struct {
	fieldType Type
	// direct says that the ECS value means what the native one does, so that
	// either name can stand for the other. The rest take a part or change units.
	direct bool
	// apply returns "" where the value has no ECS form.
	apply func(native string) string
}

var (
	asText          = conversion{Keyword, true, func(s string) string { return s }}
	asIP            = conversion{IP, true, canonicalIP}
	asInteger       = conversion{Long, true, decimal}
	asNanoseconds   = conversion{Long, false, nanoseconds}
	asBaseName      = conversion{Keyword, false, baseName}
	asAccountName   = conversion{Keyword, false, baseName}
	asAccountDomain = conversion{Keyword, false, accountDomain}
	asDirection     = conversion{Keyword, false, direction}
)

// asHash takes one digest from Sysmon's "SHA1=...,MD5=..." list.
func asHash(algorithm string) conversion {
	return conversion{Keyword, false, func(list string) string {
		for item := range strings.SplitSeq(list, ",") {
			if name, digest, _ := strings.Cut(item, "="); strings.EqualFold(name, algorithm) {
				return strings.ToLower(digest)
			}
		}
		return ""
	}}
}

func canonicalIP(s string) string {
	addr, err := netip.ParseAddr(s)
	if err != nil {
		return ""
	}
	return addr.WithZone("").Unmap().String()
}

func decimal(s string) string {
	base := 10
	if len(s) > 2 && strings.EqualFold(s[:2], "0x") {
		s, base = s[2:], 16
	}
	n, err := strconv.ParseInt(s, base, 64)
	if err != nil {
		return ""
	}
	return strconv.FormatInt(n, 10)
}

func nanoseconds(seconds string) string {
	f, err := strconv.ParseFloat(seconds, 64)
	if f *= 1e9; err == nil && math.Abs(f) < math.MaxInt64 {
		return strconv.FormatInt(int64(math.Round(f)), 10)
	}
	return ""
}

func baseName(path string) string {
	return path[strings.LastIndexAny(path, `\/`)+1:]
}

func accountDomain(account string) string {
	return account[:max(0, strings.LastIndexByte(account, '\\'))]
}

func direction(initiated string) string {
	switch strings.ToLower(initiated) {
	case "true":
		return "egress"
	case "false":
		return "ingress"
	}
	return ""
}
