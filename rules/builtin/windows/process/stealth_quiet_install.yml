id: quiet-install
title: Package installed silently from a user folder
description: >-
  A shell installed a package with no prompt. Check the package's signer.
logsource: {product: windows, category: process_creation}
when: |
  base(Image) == 'msiexec.exe'
  and CommandLine contains ['/q', '-q']
  and CommandLine contains $drop_folders
  and base(ParentImage) in $script_hosts
techniques: [T1218.007]
level: low
falsepositives:
  - Deployment scripts
samples:
  match:
    - Image: 'C:\Windows\System32\msiexec.exe'
      CommandLine: 'msiexec /qn /i C:\Users\Public\v.msi'
      ParentImage: 'C:\Windows\System32\cmd.exe'
  miss:
    - Image: 'C:\Windows\System32\msiexec.exe'
      CommandLine: 'msiexec.exe /i C:\Users\ana\Downloads\editor.msi'
      ParentImage: 'C:\Windows\explorer.exe'
