id: utility-reaches-internet
title: Windows utility connected to the internet
description: >-
  These programs seldom need the network unless they host foreign code. Check the destination and the command
  line.
logsource: {product: windows, category: network_connection}
when: |
  base(Image) in ['regsvr32.exe', 'mshta.exe', 'cmstp.exe', 'installutil.exe', 'regasm.exe', 'regsvcs.exe',
      'notepad.exe', 'wmic.exe', 'eqnedt32.exe']
  and Initiated == 'true'
  and DestinationIp contains '.'
  and not cidr(DestinationIp, ['10.0.0.0/8', '172.16.0.0/12', '192.168.0.0/16', '127.0.0.0/8', '169.254.0.0/16',
      '::1/128', 'fe80::/10', 'fc00::/7'])
techniques: [T1071, T1218]
level: medium
falsepositives:
  - Certificate revocation checks
samples:
  match:
    - Image: 'C:\Windows\System32\regsvr32.exe'
      Initiated: 'true'
      DestinationIp: '203.0.113.8'
  miss:
    - Image: 'C:\Windows\System32\wbem\wmic.exe'
      Initiated: 'true'
      DestinationIp: '10.2.0.5'
