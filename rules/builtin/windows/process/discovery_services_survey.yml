id: services-survey
title: Services listed
description: >-
  The command shows which services are installed. Check whether other surveys came from the same parent.
logsource: {product: windows, category: process_creation}
when: |
  base(Image) == 'sc.exe' and CommandLine matches '\squery(ex)?(\s+(state|type)=.*)?\s*$'
  or base(Image) == 'net.exe' and CommandLine endsWith ' start'
  or containsAll(CommandLine, ['tasklist', '/svc'])
  or CommandLine contains ['Win32_Service', 'wmic service']
techniques: [T1007]
level: low
falsepositives:
  - Administrators and inventory scripts
samples:
  match:
    - Image: 'C:\Windows\System32\sc.exe'
      CommandLine: 'sc query state= all'
    - Image: 'C:\Windows\System32\net.exe'
      CommandLine: 'net start'
  miss:
    - Image: 'C:\Windows\System32\sc.exe'
      CommandLine: 'sc query Spooler'
