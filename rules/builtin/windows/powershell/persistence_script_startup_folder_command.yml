id: script-startup-folder-command
title: Command puts a file in a Startup folder, in a script block
description: >-
  Files there open at logon. Check the file or the shortcut's target.
logsource: {product: windows, category: ps_script}
when: $startup_folder(ScriptBlockText)
techniques: [T1547.001]
level: medium
falsepositives:
  - Deployment scripts
samples:
  match:
    - ScriptBlockText: 'cmd.exe /c copy a.vbs "%APPDATA%\Microsoft\Windows\Start Menu\Programs\Startup"'
  miss:
    - ScriptBlockText: 'cmd.exe /c dir "%APPDATA%\Microsoft\Windows\Start Menu\Programs\Startup"'
