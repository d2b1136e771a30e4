id: script-defender-disabled-command
title: Command turns off or blinds Microsoft Defender, in a script block
description: >-
  Protection is disabled or given an exclusion, usually just before a payload. Check the excluded path and what
  ran next.
logsource: {product: windows, category: ps_script}
when: |
  ScriptBlockText contains '-MpPreference'
    and ScriptBlockText matches '(set|add)-mppreference\s[^|;\n]*-(exclusion|disable\w+[ :]+(\$true|1)|\w*defaultaction\s+(allow|6)|drtm|dbm)'
  or ScriptBlockText contains '\Windows Defender'
    and ScriptBlockText matches 'disable|tamperprotection|exclusions|notification_suppress|spynet'
    and ScriptBlockText matches '\breg(\.exe)?\W+add\s|(set|new)-item|\.(setvalue|regwrite)'
  or containsAll(ScriptBlockText, ['MSFT_MpPreference', 'call', 'Exclusion'])
  or containsAll(ScriptBlockText, ['MpCmdRun', '-RemoveDefinitions', '-All'])
  or ScriptBlockText contains 'Windows-Defender'
    and ScriptBlockText matches '(disable|uninstall)-\w*feature'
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
