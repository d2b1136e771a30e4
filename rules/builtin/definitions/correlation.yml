conditions:
  wrong_password: |
    EventID == 4625 and SubStatus == '0xc000006a' or EventID == 4771 and Status == '0x18'
    or EventID == 4776 and Status == '0xc000006a'
  # The Internet scans and guesses all day, so only a source inside the site is news.
  from_inside: |
    cidr(id.orig_h, $private_ranges)
  unanswered_tcp: |
    conn_state in ['S0', 'REJ', 'RSTOS0'] and proto not in ['udp', 'icmp']
