package evidence

// A Process is one link of a chain. Its start may not have been logged, and then it has no time.
type Process struct {
	Time               Millis
	PID                uint32
	Image, CommandLine string
}

// An Origin is the other machine from which a session was opened.
type Origin struct {
	Address, Host string // either may be empty
}
