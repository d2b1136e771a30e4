id: group-policy-survey
title: Group Policy read
description: >-
  The command shows which policies apply. Check whether other surveys came from the same parent.
logsource: {product: windows, category: process_creation}
when: |
  base(Image) == 'gpresult.exe'
  or CommandLine contains ['Get-GPO ', 'Get-DomainGPO']
techniques: [T1615]
level: low
falsepositives:
  - Administrators and inventory scripts
samples:
  match:
    - Image: 'C:\Windows\System32\gpresult.exe'
      CommandLine: 'gpresult /z'
  miss:
    - Image: 'C:\Windows\System32\gpupdate.exe'
      CommandLine: 'gpupdate /force'
