id: script-wmi-process-create
title: Process started through WMI, in a script block
description: >-
  WMI starts programs locally or on another host with no visible parent. Check the command and the target.
logsource: {product: windows, category: ps_script}
when: $wmi_process_create(ScriptBlockText)
techniques: [T1047]
level: medium
falsepositives:
  - Administration scripts
samples:
  match:
    - ScriptBlockText: 'Invoke-WmiMethod -Class Win32_Process -Name Create -ArgumentList notepad'
  miss:
    - ScriptBlockText: 'wmic process get name,processid'
