id: service-shell
title: Service is a shell command
description: >-
  Remote execution tools install a one-line service. Check the service installation and the logon before it.
logsource: {product: windows, category: process_creation}
when: |
  base(ParentImage) == 'services.exe'
  and base(Image) in ['cmd.exe', 'powershell.exe', 'mshta.exe']
  or base(ParentImage) == 'psexesvc.exe'
techniques: [T1569.002, T1021.002]
level: high
falsepositives:
  - Administrators using PsExec
samples:
  match:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /b /c start /b /min powershell -nop -c hostname'
      ParentImage: 'C:\Windows\System32\services.exe'
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe'
      ParentImage: 'C:\Windows\PSEXESVC.exe'
  miss:
    - Image: 'C:\Windows\System32\svchost.exe'
      CommandLine: 'svchost.exe -k netsvcs'
      ParentImage: 'C:\Windows\System32\services.exe'
