id: virtual-machine-check
title: Check for a virtual machine
description: >-
  Malware stays quiet in sandboxes. Check the parent.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains 'MSAcpi_ThermalZoneTemperature'
  or containsAll(CommandLine, ['Win32_', 'virtual'])
  and CommandLine contains ['vmware', 'virtualbox']
techniques: [T1497.001]
level: low
falsepositives:
  - Inventory scripts
samples:
  match:
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell (gwmi Win32_ComputerSystem).Model -match ''vmware|virtual'''
  miss:
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell Get-VM'
