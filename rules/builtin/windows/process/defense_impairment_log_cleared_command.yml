id: log-cleared-command
title: Command clears an event log
description: >-
  Clearing a log hides what came before. Check the forwarded copy for that period.
logsource: {product: windows, category: process_creation}
when: $log_cleared(CommandLine)
techniques: [T1685.005, T1070]
level: high
falsepositives:
  - Image preparation
samples:
  match:
    - Image: 'C:\Windows\System32\wevtutil.exe'
      CommandLine: 'wevtutil.exe cl Security'
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell Clear-EventLog -LogName System'
  miss:
    - Image: 'C:\Windows\System32\wevtutil.exe'
      CommandLine: 'wevtutil.exe qe System /c:10 /f:text'
