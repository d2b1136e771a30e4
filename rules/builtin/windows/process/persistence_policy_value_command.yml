id: policy-value-command
title: Policy value written from a command line
description: >-
  Group Policy normally writes these keys; malware does so to lock users out of tools, updates or warnings.
  Check the value and the parent.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains ['\CurrentVersion\Policies\', '\SOFTWARE\Policies\Microsoft\', '\Security Center',
      '\ZoneMap\']
  and $writes_registry(CommandLine)
techniques: [T1112]
level: medium
falsepositives:
  - Hardening and image build scripts
samples:
  match:
    - Image: 'C:\Windows\System32\reg.exe'
      CommandLine: 'reg add HKCU\Software\Microsoft\Windows\CurrentVersion\Policies\System /v DisableTaskMgr /t REG_DWORD /d 1 /f'
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell.exe -Command "Set-ItemProperty HKLM:\SOFTWARE\Policies\Microsoft\Windows\System EnableSmartScreen 0"'
  miss:
    - Image: 'C:\Windows\System32\reg.exe'
      CommandLine: 'reg query HKLM\SOFTWARE\Policies\Microsoft\Windows\WindowsUpdate'
    - Image: 'C:\Windows\System32\reg.exe'
      CommandLine: 'reg add "HKCU\Control Panel\International" /v sShortDate /d yyyy-MM-dd /f'
    - Image: 'C:\Windows\System32\reg.exe'
      CommandLine: 'reg add HKLM\SOFTWARE\ODBC\ODBC.INI\Ledger /v Database /t REG_SZ /d Ledger /f'
    - Image: 'C:\Windows\System32\reg.exe'
      CommandLine: 'reg import \\fs2\it\ledger-settings.reg'
