id: task-with-shell
title: User registered a task that runs a shell
description: >-
  The task starts an interpreter. Check its arguments and the logon that made it.
logsource: {product: windows, service: security}
when: |
  EventID in [4698, 4702] and SubjectUserName not endsWith '$'
  and TaskContent contains ['cmd.exe', '>cmd<', 'powershell', 'mshta', 'wscript', 'cscript', 'regsvr32',
      '\Users\Public\', '\Temp\']
techniques: [T1053.005]
level: medium
falsepositives:
  - Administrators' maintenance tasks
samples:
  match:
    - EventID: 4698
      SubjectUserName: 'ana'
      TaskContent: '<Exec><Command>cmd.exe</Command><Arguments>/c u.bat</Arguments></Exec>'
  miss:
    - EventID: 4698
      SubjectUserName: 'ana'
      TaskContent: '<Exec><Command>C:\Program Files\Contoso\update.exe</Command></Exec>'
