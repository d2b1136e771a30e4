package lang

import (
	"strings"

	"github.com/expr-lang/expr/ast"

	"github.com/valence-siem/valence/mappings/ecs"
)

// constants are other languages' spellings, which would pass for fields that are always missing.
var constants = map[string]string{"null": "nil", "none": "nil", "nil": "nil", "true": "true", "false": "false"}

// IsConstant reports whether a name needs field() because it looks like nil, true or false.
func IsConstant(name string) bool { return constants[strings.ToLower(name)] != "" }

// named reads a name as a named condition, a parameter or a field.
func (r *reader) named(at ast.Node, name string) *Node {
	if strings.HasPrefix(name, "$") {
		return r.namedCondition(at, name, nil)
	}
	if argument := r.arguments[name]; argument != nil {
		return argument
	}
	if IsConstant(name) {
		return r.fail(at, name+" is not part of the rule language", "write "+constants[strings.ToLower(name)])
	}
	return r.field(at, name)
}

func (r *reader) field(at ast.Node, name string) *Node {
	var origins []ecs.Origin
	if strings.Contains(name, ".") {
		origins = ecs.Origins(r.source, name)
	}
	switch {
	case len(origins) == 0:
	case len(origins) > 1:
		return r.fail(at, name+" stands for several fields of this log source", "name one of "+ecs.FieldsOf(origins))
	case origins[0].Part == ecs.Whole:
		name = origins[0].Field
	case origins[0].Part == ecs.BaseName:
		return &Node{Op: Base, Args: []*Node{{Op: Field, Name: origins[0].Field}}}
	case r.source.Category != "network": // Sigma's network taxonomy has its own event.duration
		return r.fail(at, name+" is computed only for output", "test "+origins[0].Field+", which it comes from")
	}
	return &Node{Op: Field, Name: name}
}
