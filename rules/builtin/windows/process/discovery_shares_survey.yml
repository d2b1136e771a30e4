id: shares-survey
title: Shares listed
description: >-
  The command shows which folders are shared. Check whether other surveys came from the same parent.
logsource: {product: windows, category: process_creation}
when: |
  base(Image) == 'net.exe' and (CommandLine endsWith ' share' or containsAll(CommandLine, [' view', '\\']))
  or CommandLine contains ['Get-SmbShare', 'Win32_Share']
techniques: [T1135]
level: low
falsepositives:
  - Administrators and inventory scripts
samples:
  match:
    - Image: 'C:\Windows\System32\net.exe'
      CommandLine: 'net view \\fs1'
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell Get-SmbShare'
  miss:
    - Image: 'C:\Windows\System32\net.exe'
      CommandLine: 'net use H: \\fs1\home'
