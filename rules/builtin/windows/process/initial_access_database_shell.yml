id: database-shell
title: Database server started a shell
description: >-
  xp_cmdshell turns database access into code execution. Check the session that called it.
logsource: {product: windows, category: process_creation}
when: |
  base(ParentImage) == 'sqlservr.exe'
  and base(Image) in $script_hosts
techniques: [T1190, T1505.001]
level: high
falsepositives:
  - Maintenance jobs that use xp_cmdshell
samples:
  match:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c net user'
      ParentImage: 'C:\MSSQL\Binn\sqlservr.exe'
  miss:
    - Image: 'C:\MSSQL\Shared\SqlDumper.exe'
      CommandLine: 'C:\MSSQL\Shared\SqlDumper.exe 4120'
      ParentImage: 'C:\MSSQL\Binn\sqlservr.exe'
