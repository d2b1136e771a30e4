package mappings

// A LogSource names the events that a rule sees, in Sigma's terms.
type LogSource struct {
	Product  string // "windows" or "zeek"; empty for a generic category such as "dns"
	Category string // such as "process_creation"
	Service  string // such as "security" or "conn"
}
