id: script-recovery-inhibited
title: Backups or recovery destroyed, in a script block
description: >-
  Ransomware does this just before it encrypts. Check the parent at once and isolate the host.
logsource: {product: windows, category: ps_script}
when: |
  ScriptBlockText contains 'vssadmin' and ScriptBlockText contains ['delete shadows', 'resize shadowstorage']
  or ScriptBlockText contains 'shadowcopy'
    and ScriptBlockText matches 'shadowcopy[^\n;]{0,80}(\bdelete\b|remove-(wmi|cim))'
  or containsAll(ScriptBlockText, ['wbadmin', 'delete'])
  or ScriptBlockText contains 'bcdedit'
    and ScriptBlockText matches 'recoveryenabled\s+no|ignoreallfailures'
  or containsAll(ScriptBlockText, ['reagentc', '/disable']) or ScriptBlockText contains 'Disable-ComputerRestore'
techniques: [T1490]
level: high
falsepositives:
  - Backup rotation
samples:
  match:
    - ScriptBlockText: 'Get-WmiObject Win32_ShadowCopy | Remove-WmiObject'
  miss:
    - ScriptBlockText: 'wbadmin get versions'
