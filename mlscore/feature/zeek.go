package feature

import "math/bits"

func (c *Counter) zeek() {
	e := c.event
	c.add(phrase{Kind, "% record", true}, e.Channel)
	switch e.Channel {
	case "conn":
		c.connection()
	case "dns":
		c.domain(e.Text("query"))
		c.add(phrase{Protocol, "DNS answer % to a query of type %", true}, e.Text("rcode_name"), e.Text("qtype_name"))
	case "http":
		c.domain(e.Text("host"))
		c.add(phrase{Protocol, "HTTP status % to %", true}, e.Text("status_code"), e.Text("method"))
		c.add(phrase{group: Protocol, text: "user agent %"}, e.Text("user_agent"))
	case "ssl":
		c.domain(e.Text("server_name"))
		c.add(phrase{Protocol, "certificate status %", true}, e.Text("validation_status"))
	case "dce_rpc":
		c.add(phrase{Protocol, "RPC call % %", true}, e.Text("endpoint"), e.Text("operation"))
	case "smb_mapping":
		c.add(phrase{group: Protocol, text: "use of share %"}, base(e.Text("path")))
	case "notice":
		c.add(phrase{Protocol, "notice %", true}, e.Text("note"))
	}
}

func (c *Counter) domain(host string) { c.add(phrase{group: Domain, text: "domain %"}, domain(host)) }

func (c *Counter) connection() {
	e := c.event
	proto := e.Text("proto")
	c.addNumbered(phrase{Connection, "connection to % port ", true}, port(e.Text("id.resp_p")), proto)
	c.add(phrase{Protocol, "% connection in state %", true}, proto, e.Text("conn_state"))
	c.add(phrase{Destination, "connection to %", true}, e.Text("id.resp_h"))
	// Sizes step by a factor of 16, from 64 KiB.
	if sent := number(e.Text("orig_ip_bytes")); sent >= 1<<16 {
		c.addNumbered(phrase{Volume, "upload, in KiB, of at least ", true}, 1<<((bits.Len64(sent)-1)&^3-10))
	}
}
