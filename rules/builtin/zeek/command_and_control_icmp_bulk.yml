id: icmp-bulk
title: Large volume over ICMP
description: >-
  Megabytes of ICMP to the internet point to a tunnel. Check the payloads.
logsource: {product: zeek, service: conn}
when: |
  proto == 'icmp'
  and orig_bytes > 5000000
  and not cidr(id.resp_h, ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '127.0.0.0/8', '169.254.0.0/16',
      '::1/128', 'fe80::/10', 'fc00::/7'])
techniques: [T1095]
level: medium
falsepositives:
  - Long-running link monitors
samples:
  match:
    - proto: 'icmp'
      orig_bytes: '9000000'
      id.resp_h: '203.0.113.8'
  miss:
    - proto: 'icmp'
      orig_bytes: '128'
      id.resp_h: '203.0.113.8'
