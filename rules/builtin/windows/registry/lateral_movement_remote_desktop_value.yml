id: remote-desktop-value
title: Remote Desktop enabled by a shell
description: >-
  The host now accepts desktop sessions. Check the logons that followed.
logsource: {product: windows, category: registry_set}
when: |
  TargetObject endsWith '\fDenyTSConnections'
  and Details in ['0', 'DWORD (0x00000000)']
  and (base(Image) in ['cmd.exe', 'powershell.exe', 'pwsh.exe', 'wscript.exe', 'cscript.exe', 'mshta.exe',
      'rundll32.exe', 'regsvr32.exe']
    or base(Image) == 'reg.exe')
techniques: [T1021.001, T1112]
level: medium
falsepositives:
  - Server set-up
samples:
  match:
    - TargetObject: 'HKLM\System\CurrentControlSet\Control\Terminal Server\fDenyTSConnections'
      Details: 'DWORD (0x00000000)'
      Image: 'C:\Windows\System32\reg.exe'
  miss:
    - TargetObject: 'HKLM\System\CurrentControlSet\Control\Terminal Server\fDenyTSConnections'
      Details: 'DWORD (0x00000001)'
      Image: 'C:\Windows\System32\reg.exe'
