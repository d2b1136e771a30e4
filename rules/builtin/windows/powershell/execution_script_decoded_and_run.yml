id: script-decoded-and-run
title: PowerShell decodes data and runs it, in a script block
description: >-
  The real script is packed in base64, the registry or an XOR loop. Check the decoded text.
logsource: {product: windows, category: ps_script}
when: $decoded_and_run(ScriptBlockText) and len(ScriptBlockText) < 12000
techniques: [T1059.001, T1140, T1027]
level: medium
falsepositives:
  - Packed deployment scripts
samples:
  match:
    - ScriptBlockText: 'iex ([Text.Encoding]::ASCII.GetString([Convert]::FromBase64String((gp HKCU:\Software\x).d)))'
  miss:
    - ScriptBlockText: '[IO.File]::WriteAllBytes(''logo.png'', [Convert]::FromBase64String($logo))'
