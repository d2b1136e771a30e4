id: admin-share-command
title: Administrative share mapped or copied to
description: >-
  Tools move between hosts over C$ and ADMIN$. Check the target and the file.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains ['\C$', '\ADMIN$', '\IPC$']
  and CommandLine matches '\b(use|x?copy|robocopy|move|copy-item|new-psdrive)\s'
techniques: [T1021.002, T1570]
level: medium
falsepositives:
  - Administrators
samples:
  match:
    - Image: 'C:\Windows\System32\net.exe'
      CommandLine: 'net use \\fs1\C$ /user:CORP\adm'
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c copy s.exe \\fs1\ADMIN$\s.exe'
    - Image: 'C:\Windows\System32\xcopy.exe'
      CommandLine: 'xcopy k.exe \\10.0.0.9\ADMIN$\Temp /y'
  miss:
    - Image: 'C:\Windows\System32\net.exe'
      CommandLine: 'net use H: \\fs1\home'
