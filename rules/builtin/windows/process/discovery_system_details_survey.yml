id: system-details-survey
title: System details read
description: >-
  The command shows the host's build and patches. Check whether other surveys came from the same parent.
logsource: {product: windows, category: process_creation}
when: |
  base(Image) in ['systeminfo.exe', 'hostname.exe', 'driverquery.exe']
  or CommandLine contains ['MachineGuid', 'Get-ComputerInfo']
  or base(Image) == 'wmic.exe'
    and CommandLine contains [' os ', ' bios ', ' cpu ', ' qfe', ' computersystem ', ' baseboard ']
techniques: [T1082]
level: low
falsepositives:
  - Administrators and inventory scripts
samples:
  match:
    - Image: 'C:\Windows\System32\systeminfo.exe'
      CommandLine: 'systeminfo'
    - Image: 'C:\Windows\System32\wbem\wmic.exe'
      CommandLine: 'wmic qfe list'
  miss:
    - Image: 'C:\Windows\System32\winver.exe'
      CommandLine: 'winver'
