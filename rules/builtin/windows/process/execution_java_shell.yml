id: java-shell
title: Java started a shell that fetches or probes
description: >-
  Deserialisation exploits end in such a command. Check the application's log for the request.
logsource: {product: windows, category: process_creation}
when: |
  base(ParentImage) in ['java.exe', 'javaw.exe']
  and base(Image) in $script_hosts
  and CommandLine contains ['whoami', 'http', '-enc', 'net user']
techniques: [T1203, T1190]
level: medium
falsepositives:
  - Build servers
samples:
  match:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c whoami'
      ParentImage: 'C:\Java\bin\java.exe'
  miss:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c gradlew.bat build'
      ParentImage: 'C:\Java\bin\java.exe'
