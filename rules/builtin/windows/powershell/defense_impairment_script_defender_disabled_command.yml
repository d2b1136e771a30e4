id: script-defender-disabled-command
title: Command turns off or blinds Microsoft Defender, in a script block
description: >-
  Protection is disabled or given an exclusion, usually just before a payload. Check the excluded path and what
  ran next.
logsource: {product: windows, category: ps_script}
when: $defender_disabled(ScriptBlockText)
techniques: [T1685]
level: high
falsepositives:
  - Developers excluding build folders
samples:
  match:
    - ScriptBlockText: 'Set-MpPreference -DisableRealtimeMonitoring $true'
    - ScriptBlockText: 'Add-MpPreference -ExclusionPath C:\ProgramData'
  miss:
    - ScriptBlockText: 'Set-MpPreference -DisableRealtimeMonitoring $false'
