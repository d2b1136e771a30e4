id: network-settings-survey
title: Network settings read
description: >-
  The command shows how the host is connected. Check whether other surveys came from the same parent.
logsource: {product: windows, category: process_creation}
when: |
  base(Image) in ['ipconfig.exe', 'route.exe', 'nbtstat.exe', 'getmac.exe']
    and CommandLine not contains ['/flushdns', '/renew', '/release', '/registerdns', ' add ']
  or base(Image) == 'netsh.exe' and CommandLine contains ' show '
techniques: [T1016]
level: low
falsepositives:
  - Administrators and inventory scripts
samples:
  match:
    - Image: 'C:\Windows\System32\ipconfig.exe'
      CommandLine: 'ipconfig /all'
    - Image: 'C:\Windows\System32\route.exe'
      CommandLine: 'route print'
  miss:
    - Image: 'C:\Windows\System32\ipconfig.exe'
      CommandLine: 'ipconfig /flushdns'
