package ecs

// zeekGroups follows the names that Filebeat's Zeek module gives.
var zeekGroups = []group{
	{rows: []row{
		{"uid", "zeek.session_id", asText},
		{"id.orig_h", "source.ip", asIP},
		{"id.orig_p", "source.port", asInteger},
		{"id.resp_h", "destination.ip", asIP},
		{"id.resp_p", "destination.port", asInteger},
		{"proto", "network.transport", asCopy}, // Filebeat also sets it where the log has none
		{"community_id", "network.community_id", asText},
	}},
	{channel: "conn", rows: []row{
		{"service", "network.protocol", asText},
		{"duration", "event.duration", asNanoseconds},
		{"orig_ip_bytes", "source.bytes", asInteger},
		{"resp_ip_bytes", "destination.bytes", asInteger},
		{"orig_pkts", "source.packets", asInteger},
		{"resp_pkts", "destination.packets", asInteger},
	}},
	{channel: "dns", rows: []row{
		{"query", "dns.question.name", asText},
		{"qtype_name", "dns.question.type", asText},
		{"rcode_name", "dns.response_code", asText},
	}},
	{channel: "http", rows: []row{
		{"method", "http.request.method", asText},
		{"referrer", "http.request.referrer", asText},
		{"request_body_len", "http.request.body.bytes", asInteger},
		{"status_code", "http.response.status_code", asInteger},
		{"response_body_len", "http.response.body.bytes", asInteger},
		{"host", "url.domain", asText},
		{"uri", "url.original", asText},
		{"user_agent", "user_agent.original", asText},
	}},
	{channel: "ssl", rows: []row{
		{"server_name", "tls.client.server_name", asText},
		{"cipher", "tls.cipher", asText},
		{"ja3", "tls.client.ja3", asText},
		{"ja3s", "tls.server.ja3s", asText},
		{"subject", "tls.server.subject", asText},
		{"issuer", "tls.server.issuer", asText},
	}},
	{channel: "files", rows: []row{
		{"filename", "file.name", asText},
		{"mime_type", "file.mime_type", asText},
		{"total_bytes", "file.size", asInteger},
		{"md5", "file.hash.md5", asText},
		{"sha1", "file.hash.sha1", asText},
		{"sha256", "file.hash.sha256", asText},
	}},
	{channel: "smb_files", rows: []row{{"name", "file.name", asText}}},
	{channel: "ntlm", rows: []row{
		{"username", "user.name", asText},
		{"domainname", "user.domain", asText},
	}},
}
