id: file-deleted
title: Temporary file deleted from a shell
description: >-
  Operators remove their tools after use. Check what the file was.
logsource: {product: windows, category: process_creation}
when: |
  base(Image) in ['cmd.exe', 'powershell.exe']
  and CommandLine contains ['del ', 'Remove-Item ', 'rmdir ']
  and CommandLine contains ['%temp%', 'env:temp', '\Users\Public\']
techniques: [T1070.004]
level: low
falsepositives:
  - Clean-up scripts
samples:
  match:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c del /f %TEMP%\m.exe'
  miss:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c del C:\build\out.obj'
