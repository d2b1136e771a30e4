id: data-staged
title: Data gathered in a staging folder
description: >-
  Files are archived or copied in bulk to a temporary place. Check whether they left the host.
logsource: {product: windows, category: process_creation}
when: |
  (CommandLine contains ['Compress-Archive', 'CreateFromDirectory']
    or base(Image) in ['robocopy.exe', 'xcopy.exe', '7z.exe', 'rar.exe'])
  and CommandLine contains ['\Temp', '\Users\Public', '\ProgramData', 'env:TEMP', 'env:USERPROFILE']
techniques: [T1074.001, T1560]
level: low
falsepositives:
  - Log collection for support
samples:
  match:
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell.exe -Command "Compress-Archive C:\Users\ana\Documents C:\Windows\Temp\d.zip"'
  miss:
    - Image: 'C:\Windows\System32\robocopy.exe'
      CommandLine: 'robocopy D:\src E:\backup /mir'
