id: registry-query
title: Registry read from a command line
description: >-
  The command shows how the host is configured. Check whether other surveys came from the same parent.
logsource: {product: windows, category: process_creation}
when: |
  base(Image) == 'reg.exe' and CommandLine contains ' query '
techniques: [T1012]
level: low
falsepositives:
  - Administrators and inventory scripts
samples:
  match:
    - Image: 'C:\Windows\System32\reg.exe'
      CommandLine: 'reg query HKLM\SOFTWARE\Policies /s'
  miss:
    - Image: 'C:\Windows\regedit.exe'
      CommandLine: 'regedit.exe'
