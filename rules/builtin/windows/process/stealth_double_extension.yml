id: double-extension
title: Program disguised as a document
description: >-
  The name ends in a document extension followed by an executable one. Check how the file arrived.
logsource: {product: windows, category: process_creation}
when: |
  Image endsWith ['.pdf.exe', '.doc.exe', '.docx.exe', '.xls.exe', '.xlsx.exe', '.jpg.exe', '.png.exe', '.txt.exe',
      '.pdf.scr', '.rtf.exe']
techniques: [T1036.007, T1204.002]
level: high
falsepositives:
  - Self-extracting archives
samples:
  match:
    - Image: 'C:\Users\ana\Downloads\invoice.pdf.exe'
      CommandLine: 'C:\Users\ana\Downloads\invoice.pdf.exe'
  miss:
    - Image: 'C:\Users\ana\Downloads\pdf-setup.exe'
      CommandLine: 'C:\Users\ana\Downloads\pdf-setup.exe'
