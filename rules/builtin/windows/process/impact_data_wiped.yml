id: data-wiped
title: Data overwritten beyond recovery
description: >-
  Secure deletion destroys evidence or data. Check the path.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains ['sdelete.exe', 'sdelete64']
  or base(Image) == 'cipher.exe'
  and CommandLine contains '/w'
  or containsAll(CommandLine, ['fsutil', 'setZeroData'])
techniques: [T1485]
level: medium
falsepositives:
  - Disposal of disks
samples:
  match:
    - Image: 'C:\Windows\System32\cipher.exe'
      CommandLine: 'cipher /w:C:\'
    - Image: 'C:\Temp\sdelete64.exe'
      CommandLine: 'C:\Temp\sdelete64.exe -p 3 -s D:\Data'
  miss:
    - Image: 'C:\Windows\System32\cipher.exe'
      CommandLine: 'cipher /c report.docx'
