id: shell-script-from-drop-folder
title: Shell runs a script from a drop folder
description: >-
  The script sits where any user can write. Check its content.
logsource: {product: windows, category: process_creation}
when: |
  base(Image) in $shells
  and CommandLine matches '\\(temp|public|downloads)\\[^"&|]*\.(bat|cmd|ps1)\b'
  and CommandLine contains ['.bat', '.cmd', '.ps1']
techniques: [T1059.003, T1059.001]
level: low
falsepositives:
  - Installers
samples:
  match:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c C:\Users\Public\r.bat'
  miss:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c \\corp.example\netlogon\map.bat'
