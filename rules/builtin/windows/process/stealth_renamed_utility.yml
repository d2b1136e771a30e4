id: renamed-utility
title: Windows utility run under another name
description: >-
  Renaming defeats rules that go by file name. Check the arguments and who made the copy.
logsource: {product: windows, category: process_creation}
when: |
  OriginalFileName in ['cmd.exe', 'powershell.exe', 'cscript.exe', 'wscript.exe', 'mshta.exe', 'certutil.exe',
      'rundll32.exe', 'regsvr32.exe', 'wmic.exe', 'bitsadmin.exe']
  and base(Image) not in ['cmd.exe', 'powershell.exe', 'cscript.exe', 'wscript.exe', 'mshta.exe', 'certutil.exe',
      'rundll32.exe', 'regsvr32.exe', 'wmic.exe', 'bitsadmin.exe']
techniques: [T1036.003]
level: high
falsepositives:
  - Products that ship a private copy
samples:
  match:
    - Image: 'C:\ProgramData\upd.exe'
      CommandLine: 'C:\ProgramData\upd.exe -decode a.txt a.dll'
      OriginalFileName: 'CertUtil.exe'
  miss:
    - Image: 'C:\Windows\System32\certutil.exe'
      CommandLine: 'certutil.exe -hashfile setup.exe SHA256'
      OriginalFileName: 'CertUtil.exe'
