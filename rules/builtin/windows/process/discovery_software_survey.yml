id: software-survey
title: Installed software listed
description: >-
  The command shows which software is installed. Check whether other surveys came from the same parent.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains '\CurrentVersion\Uninstall' and CommandLine contains [' query ', 'Get-ItemProperty']
  or CommandLine contains 'wmic product get'
techniques: [T1518]
level: low
falsepositives:
  - Administrators and inventory scripts
samples:
  match:
    - Image: 'C:\Windows\System32\wbem\wmic.exe'
      CommandLine: 'wmic product get name,version'
  miss:
    - Image: 'C:\Windows\System32\control.exe'
      CommandLine: 'control.exe appwiz.cpl'
