package sigma

import (
	"maps"
	"slices"
	"strings"
)

// A role is what a modifier decides. Most can be decided only once.
type role uint8

const (
	switchRole role = iota
	placementRole
	typeRole
	comparisonRole
	flagRole
	encodingRole
)

var modifierRoles = map[string]role{
	"all": switchRole, "cased": switchRole, "neq": switchRole, "expand": switchRole, "windash": switchRole,
	"contains": placementRole, "startswith": placementRole, "endswith": placementRole,
	"re": typeRole, "cidr": typeRole, "exists": typeRole, "fieldref": typeRole,
	"minute": typeRole, "hour": typeRole, "day": typeRole, "week": typeRole, "month": typeRole, "year": typeRole,
	"lt": comparisonRole, "lte": comparisonRole, "gt": comparisonRole, "gte": comparisonRole,
	"i": flagRole, "m": flagRole, "s": flagRole, "ignorecase": flagRole, "multiline": flagRole, "dotall": flagRole,
	"base64": encodingRole, "base64offset": encodingRole,
	"wide": encodingRole, "utf16le": encodingRole, "utf16be": encodingRole, "utf16": encodingRole,
}

// valueTypes gives the modifiers that go with each type of value, beside all and neq.
var valueTypes = map[string]string{
	"text":     "cased expand windash contains startswith endswith base64 base64offset wide utf16le utf16be utf16",
	"re":       "cased expand contains startswith endswith i m s ignorecase multiline dotall",
	"fieldref": "cased contains startswith endswith lt lte gt gte",
	"number":   "expand lt lte gt gte",
	"cidr":     "expand",
	"exists":   "",
}

const maxModifiers = 8

// A chain is a field with its modifiers, as in CommandLine|wide|base64offset|contains.
type chain struct {
	key        *node
	field      string // empty for keywords
	modifiers  []string
	valueType  string // a key of valueTypes
	timePart   string
	placement  string
	comparison string
	encodings  []string // in written order
}

func (c *chain) has(modifier string) bool { return slices.Contains(c.modifiers, modifier) }

func parseChain(key *node) (*chain, error) {
	field, rest, modified := strings.Cut(key.text, "|")
	c := &chain{key: key, field: strings.TrimSpace(field)}
	if modified {
		c.modifiers = strings.Split(strings.ToLower(strings.ReplaceAll(rest, " ", "")), "|")
	}
	if len(c.modifiers) > maxModifiers {
		return nil, key.fault("a field has more than %d modifiers", maxModifiers)
	}
	for _, modifier := range c.modifiers {
		if err := c.add(modifier); err != nil {
			return nil, err
		}
	}
	_, isType := valueTypes[c.valueType]
	switch {
	case c.valueType == "" && c.comparison == "":
		c.valueType = "text"
	case !isType:
		c.valueType, c.timePart = "number", c.valueType
	}
	return c, c.check()
}

func (c *chain) add(modifier string) error {
	role, known := modifierRoles[modifier]
	if !known {
		return c.key.fault("unknown modifier %q", modifier).hint("Sigma has: " + strings.Join(slices.Sorted(maps.Keys(modifierRoles)), ", "))
	}
	var slot *string
	switch role {
	case placementRole:
		slot = &c.placement
	case typeRole:
		slot = &c.valueType
	case comparisonRole:
		slot = &c.comparison
	case encodingRole:
		if c.placement != "" {
			return c.key.fault("%s comes before %s, whose encoding cannot hold a wildcard", c.placement, modifier).hint("put " + c.placement + " last")
		}
		c.encodings = append(c.encodings, modifier)
	case switchRole, flagRole:
		if modifier == "windash" && len(c.encodings) > 0 {
			return c.key.fault("windash comes after an encoding, which leaves no dash to vary").hint("put windash first")
		}
	}
	if slot != nil {
		if *slot != "" {
			return c.key.fault("the modifiers %s and %s exclude each other", *slot, modifier).hint("write two tests")
		}
		*slot = modifier
	}
	return nil
}

func (c *chain) check() error {
	allowed := append(strings.Fields(valueTypes[c.valueType]), "all", "neq", c.valueType, c.timePart)
	for _, modifier := range c.modifiers {
		if !slices.Contains(allowed, modifier) {
			return c.key.fault("the modifier %s does not apply to %s values", modifier, c.valueType)
		}
	}
	switch {
	case c.field == "" && c.valueType != "text" && c.valueType != "re":
		return c.key.fault("%q needs the name of a field", c.key.text)
	case c.placement != "" && c.comparison != "":
		return c.key.fault("the modifiers %s and %s exclude each other", c.placement, c.comparison)
	case c.has("cased") && (c.has("i") || c.has("ignorecase")):
		return c.key.fault("the modifiers cased and i exclude each other")
	}
	if c.field == "" && c.placement == "" {
		c.placement = "contains" // a keyword is found anywhere in a value
	}
	return c.checkEncodings()
}
