id: privileged-group-listed
title: Domain administrators listed
description: >-
  Finding the administrators is an early step in most intrusions. Check what else this session ran.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains ['domain admins', 'enterprise admins', 'domain controllers', 'schema admins']
  and CommandLine matches '\bnet1?(\.exe)?\W+groups?\s|get-adgroupmember' and CommandLine not contains '/add'
techniques: [T1069.002, T1087.002]
level: medium
falsepositives:
  - Administrators
samples:
  match:
    - Image: 'C:\Windows\System32\net.exe'
      CommandLine: 'net group "Domain Admins" /domain'
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell -Command "Get-ADGroupMember ''Enterprise Admins'' -Recursive"'
  miss:
    - Image: 'C:\Windows\System32\net.exe'
      CommandLine: 'net group Sales /domain'
