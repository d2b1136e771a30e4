id: encoded-powershell
title: PowerShell runs an encoded command
description: >-
  Encoding hides the script from a casual reader. Check it by decoding the argument as base64 UTF-16.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains ['powershell', 'pwsh'] and CommandLine matches '\s[-/]e[ncodema]*\s+["'']?[a-z0-9+/]{20,}'
  and base(ParentImage) not in ['ccmexec.exe', 'gc_worker.exe', 'code.exe']
techniques: [T1059.001, T1027.010]
level: medium
falsepositives:
  - Management tools such as Ansible
samples:
  match:
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell.exe -NoP -sta -enc dwBoAG8AYQBtAGkAIAAvAGEAbABsAA=='
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c powershell -e aABvAHMAdABuAGEAbQBlAA=='
  miss:
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell.exe -ExecutionPolicy RemoteSigned -File C:\Admin\inventory.ps1'
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell -NoProfile -NonInteractive -Command "Get-Service LedgerSync | Select-Object -ExpandProperty Status"'
      ParentImage: 'C:\Program Files\InventoryAgent\InventoryAgent.exe'
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell -WindowStyle Hidden -ExecutionPolicy Bypass -File "C:\Program Files\Contoso\Viewer\cleanup.ps1"'
      ParentImage: 'C:\Windows\System32\svchost.exe'
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell -Command "Add-AppxPackage -Path ''C:\Program Files\Contoso\Viewer\menu.msix''"'
      ParentImage: 'C:\Program Files\Setup\setup.exe'
