id: script-directory-survey-tool
title: Active Directory mapped by an attack tool, in a script block
description: >-
  The tool lists accounts, groups and trusts to find a path to domain admin. Check the account and the output
  files.
logsource: {product: windows, category: ps_script}
when: |
  ScriptBlockText contains ['SharpHound', 'BloodHound', 'SOAPHound', 'ADRecon', 'PowerView.ps1', 'SharpView',
      'Get-DomainUser', 'Get-DomainGroup', 'Get-DomainComputer', 'Get-NetUser', 'Get-NetComputer',
      'Get-DomainTrust', 'Get-NetDomain', 'Find-LocalAdminAccess', 'Invoke-UserHunter']
techniques: [T1087.002, T1482, T1069.002]
level: high
falsepositives:
  - An authorised assessment
samples:
  match:
    - ScriptBlockText: 'Get-DomainUser -AdminCount'
  miss:
    - ScriptBlockText: 'Get-ADUser ana'
