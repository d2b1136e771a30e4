id: script-directory-survey-tool
title: Active Directory mapped by an attack tool, in a script block
description: >-
  The tool lists accounts, groups and trusts to find a path to domain admin. Check the account and the output
  files.
logsource: {product: windows, category: ps_script}
when: $directory_survey_tool(ScriptBlockText)
techniques: [T1087.002, T1482, T1069.002]
level: high
falsepositives:
  - An authorised assessment
samples:
  match:
    - ScriptBlockText: 'Get-DomainUser -AdminCount'
  miss:
    - ScriptBlockText: 'Get-ADUser ana'
