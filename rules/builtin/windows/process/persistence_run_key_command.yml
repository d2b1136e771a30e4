id: run-key-command
title: Command adds a program to a start-up key
description: >-
  The program will start at each logon or boot. Check the file that the value names.
logsource: {product: windows, category: process_creation}
when: $run_key(CommandLine)
techniques: [T1547.001]
level: medium
falsepositives:
  - Installers and logon scripts
samples:
  match:
    - Image: 'C:\Windows\System32\reg.exe'
      CommandLine: 'reg add HKCU\Software\Microsoft\Windows\CurrentVersion\Run /v Sync /d C:\Users\Public\sync.exe /f'
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell.exe -Command "Set-ItemProperty HKCU:\Software\Microsoft\Windows\CurrentVersion\RunOnce Upd ''wscript C:\ProgramData\u.js''"'
  miss:
    - Image: 'C:\Windows\System32\reg.exe'
      CommandLine: 'reg query HKCU\Software\Microsoft\Windows\CurrentVersion\Run'
