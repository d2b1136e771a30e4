id: encoded-download-cradle
title: Encoded PowerShell hides a download or an injection
description: >-
  Once decoded, the script fetches code and runs it, or puts code into memory. Check the address in it and what
  the process did next.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains ['powershell', 'pwsh']
  and ($download_cradle(encodedCommand(CommandLine))
    or $injection_code(encodedCommand(CommandLine))
    or $amsi_bypass(encodedCommand(CommandLine)))
techniques: [T1059.001, T1027.010, T1105]
level: high
falsepositives:
  - A management tool that bootstraps itself this way
samples:
  match:
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell -enc aQBlAHgAIAAoAGkAdwByACAAaAB0AHQAcAA6AC8ALwBlAHgAYQBtAHAAbABlAC4AdABlAHMAdAAvAGEAKQA='
  miss:
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell -enc RwBlAHQALQBTAGUAcgB2AGkAYwBlACAAcwBwAG8AbwBsAGUAcgA='
