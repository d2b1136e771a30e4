id: certutil-decode
title: Certutil encodes or decodes a file
description: >-
  Payloads travel as text and are restored on the host. Check the output file.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains 'certutil' and CommandLine matches '\s[-/](de|en)code(hex)?\s'
techniques: [T1140]
level: medium
falsepositives:
  - Conversion of certificates
samples:
  match:
    - Image: 'C:\Windows\System32\certutil.exe'
      CommandLine: 'certutil -decode C:\Temp\a.txt C:\Temp\a.exe'
  miss:
    - Image: 'C:\Windows\System32\certutil.exe'
      CommandLine: 'certutil -dump server.cer'
