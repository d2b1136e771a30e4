id: remote-desktop-command
title: Command opens up Remote Desktop
description: >-
  Remote Desktop is enabled, moved to another port or weakened. Check the logons that followed.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains '\Terminal Server'
    and $writes_registry(CommandLine)
  and CommandLine contains ['fDenyTSConnections', 'PortNumber', 'UserAuthentication', 'SecurityLayer',
      'fSingleSessionPerUser', 'AuthenticationLevelOverride']
  or containsAll(CommandLine, ['cmdkey', 'TERMSRV/', '/pass'])
  or containsAll(CommandLine, ['mstsc', '/noConsentPrompt'])
techniques: [T1021.001, T1112]
level: medium
falsepositives:
  - Server set-up
samples:
  match:
    - Image: 'C:\Windows\System32\reg.exe'
      CommandLine: 'reg add "HKLM\SYSTEM\CurrentControlSet\Control\Terminal Server" /v fDenyTSConnections /t REG_DWORD /d 0 /f'
  miss:
    - Image: 'C:\Windows\System32\mstsc.exe'
      CommandLine: 'mstsc.exe /v:app1.corp.example'
