package vft

// A Scheme is a tree with a name.
type Scheme struct {
	Name string
	Tree *Tree
}

// The names of the built-in schemes.
const (
	Balanced      = "balanced"
	ClassPriority = "class-priority"
	DetectUnknown = "detect-unknown"
)

// Schemes returns the three weightings of Rich, Mills, Dube and Rogers (2016) for these classes.
func Schemes(classes []Class) []Scheme {
	byPriority, total := Classes{}, 0.0
	for _, class := range classes {
		total += priorityWeight(class.Priority)
	}
	for _, class := range classes {
		name, _ := className(class.Name)
		byPriority[name] += priorityWeight(class.Priority) / total
	}
	return []Scheme{
		{Balanced, &Tree{Known: Threats{Weight: 0.25}, Unknown: Threats{Weight: 0.25}, Precision: 0.5}},
		{ClassPriority, &Tree{Known: Threats{0.25, byPriority}, Unknown: Threats{0.25, byPriority}, Precision: 0.5}},
		{DetectUnknown, &Tree{Known: Threats{0, byPriority}, Unknown: Threats{0.5, byPriority}, Precision: 0.5}},
	}
}

// priorityWeight is the relative weight of one class, not of all that share a priority.
func priorityWeight(priority int) float64 {
	switch {
	case priority == 1:
		return 14
	case priority >= 3:
		return 1
	}
	return 6
}
