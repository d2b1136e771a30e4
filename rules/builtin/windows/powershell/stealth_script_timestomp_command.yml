id: script-timestomp-command
title: File times rewritten, in a script block
description: >-
  Backdating hides a new file among old ones. Check the file against its change journal entry.
logsource: {product: windows, category: ps_script}
when: $timestomp(ScriptBlockText)
techniques: [T1070.006]
level: medium
falsepositives:
  - Build and archive scripts
samples:
  match:
    - ScriptBlockText: '(Get-Item C:\Windows\u.dll).LastWriteTime = ''2019-03-19 06:00'''
  miss:
    - ScriptBlockText: 'Get-ChildItem | Where-Object { $_.LastWriteTime -lt $cutoff }'
