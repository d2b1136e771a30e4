id: script-wmi-process-create
title: Process started through WMI, in a script block
description: >-
  WMI starts programs locally or on another host with no visible parent. Check the command and the target.
logsource: {product: windows, category: ps_script}
when: |
  containsAll(ScriptBlockText, ['wmic', 'call']) and ScriptBlockText contains [' create', '/node:']
  or ScriptBlockText contains 'Win32_Process'
    and ScriptBlockText matches 'invoke-(wmi|cim)method[^|\n]*create|win32_process\W+\.create'
techniques: [T1047]
level: medium
falsepositives:
  - Administration scripts
samples:
  match:
    - ScriptBlockText: 'Invoke-WmiMethod -Class Win32_Process -Name Create -ArgumentList notepad'
  miss:
    - ScriptBlockText: 'wmic process get name,processid'
