id: script-credential-manager
title: Saved Windows credentials listed, in a script block
description: >-
  Credential Manager and wireless profiles keep reusable passwords. Check whether a later logon used one.
logsource: {product: windows, category: ps_script}
when: $credential_manager(ScriptBlockText)
techniques: [T1555.004]
level: medium
falsepositives:
  - A help desk looking for a stale password
samples:
  match:
    - ScriptBlockText: 'vaultcmd.exe /listcreds:"Web Credentials" /all'
  miss:
    - ScriptBlockText: 'netsh wlan show interfaces'
