package mappings

// connectionFields are in nearly every Zeek log.
const connectionFields = "_path uid id.orig_h id.orig_p id.resp_h id.resp_p community_id"

// zeekFields are the other columns of the logs that rules commonly read.
var zeekFields = map[string]string{
	"conn": `conn_state duration history inner_vlan ip_proto local_orig local_resp missed_bytes orig_bytes orig_ip_bytes orig_l2_addr
		orig_pkts proto resp_bytes resp_ip_bytes resp_l2_addr resp_pkts service speculative_service tunnel_parents vlan`,
	"dce_rpc": `endpoint named_pipe operation rtt`,
	"dhcp": `assigned_addr client_addr client_fqdn client_message domain duration host_name lease_time mac msg_types requested_addr
		server_addr server_message uids`,
	"dns": `AA RA RD TC TTLs Z addl answers auth opcode opcode_name original_query proto qclass qclass_name qtype qtype_name query
		rcode rcode_name rejected rtt trans_id`,
	"dpd": `analyzer failure_reason proto`,
	"files": `analyzers conn_uids depth duration entropy extracted extracted_cutoff extracted_size filename fuid is_orig local_orig
		md5 mime_type missing_bytes overflow_bytes parent_fuid rx_hosts seen_bytes sha1 sha256 source timedout total_bytes
		tx_hosts`,
	"ftp": `arg command data_channel.orig_h data_channel.passive data_channel.resp_h data_channel.resp_p file_size fuid mime_type
		password reply_code reply_msg user`,
	"http": `client_header_names cookie_vars host info_code info_msg method orig_filenames orig_fuids orig_mime_types origin password
		post_body proxied referrer request_body_len resp_filenames resp_fuids resp_mime_types response_body_len
		server_header_names status_code status_msg tags trans_depth uri uri_vars user_agent username version`,
	"irc": `addl command dcc_file_name dcc_file_size dcc_mime_type fuid nick user value`,
	"kerberos": `cipher client client_cert_fuid client_cert_subject error_msg forwardable from renewable request_type server_cert_fuid
		server_cert_subject service success till`,
	"ldap":        `argument diagnostic_message message_id object opcode result version`,
	"ldap_search": `attributes base_object deref_aliases diagnostic_message filter message_id result result_count scope`,
	"mysql":       `arg cmd response rows success`,
	"notice":      `actions dropped dst email_dest file_desc file_mime_type fuid msg n note p peer_descr proto src sub suppress_for`,
	"ntlm":        `domainname hostname server_dns_computer_name server_nb_computer_name server_tree_name status success username`,
	"ntp":         `mode num_exts org_time poll precision rec_time ref_id ref_time root_delay root_disp stratum version xmt_time`,
	"pe": `compile_ts has_cert_table has_debug_data has_export_table has_import_table id is_64bit is_exe machine os section_names
		subsystem uses_aslr uses_code_integrity uses_dep uses_seh`,
	"quic":   `client_initial_dcid client_protocol client_scid history server_name server_scid version`,
	"radius": `connect_info framed_addr mac reply_msg result ttl tunnel_client username`,
	"rdp": `cert_count cert_permanent cert_type client_build client_channels client_dig_product_id client_name cookie desktop_height
		desktop_width encryption_level encryption_method keyboard_layout requested_color_depth result security_protocol ssl`,
	"smb_cmd": `argument command rtt status sub_command tree tree_service username version`,
	"smb_files": `action data_len_req data_len_rsp data_offset_req fuid name path prev_name size times.accessed times.changed
		times.created times.modified`,
	"smb_mapping": `native_file_system path service share_type`,
	"smtp": `cc date first_received from fuids helo in_reply_to is_webmail last_reply mailfrom msg_id path rcptto reply_to
		second_received subject tls to trans_depth user_agent x_originating_ip`,
	"snmp":     `community display_string duration get_bulk_requests get_requests get_responses set_requests up_since version`,
	"socks":    `bound.host bound.name bound_p password request.host request.name request_p status user version`,
	"software": `host host_p name software_type unparsed_version version.addl version.major version.minor version.minor2 version.minor3`,
	"ssh": `auth_attempts auth_success cipher_alg client compression_alg direction hassh hasshServer host_key host_key_alg kex_alg
		mac_alg server version`,
	"ssl": `cert_chain_fps cert_chain_fuids cipher client_cert_chain_fps client_cert_chain_fuids client_issuer client_subject curve
		established issuer ja3 ja3s ja4 ja4s last_alert next_protocol ocsp_status resumed server_name sni_matches_cert
		ssl_history subject validation_status version`,
	"syslog": `facility message proto severity`,
	"tunnel": `action tunnel_type`,
	"weird":  `addl name notice peer source`,
	"x509": `basic_constraints.ca basic_constraints.path_len certificate.curve certificate.exponent certificate.issuer
		certificate.key_alg certificate.key_length certificate.key_type certificate.not_valid_after certificate.not_valid_before
		certificate.serial certificate.sig_alg certificate.subject certificate.version client_cert fingerprint host_cert id
		san.dns san.email san.ip san.uri`,
}
