id: script-firewall-disabled-command
title: Command turns off the host firewall, in a script block
description: >-
  Every listening port becomes reachable. Check the connections that followed.
logsource: {product: windows, category: ps_script}
when: |
  containsAll(ScriptBlockText, ['netsh', 'firewall'])
    and ScriptBlockText matches 'state\s+off|opmode\s+(mode=)?disable'
  or ScriptBlockText contains 'Set-NetFirewallProfile'
    and ScriptBlockText matches '-enabled\s+(\$?false|0)'
  or ScriptBlockText contains 'EnableFirewall'
    and ScriptBlockText matches '\breg(\.exe)?\W+add\s|(set|new)-item|\.(setvalue|regwrite)'
techniques: [T1686.003]
level: medium
falsepositives:
  - Troubleshooting
samples:
  match:
    - ScriptBlockText: 'Set-NetFirewallProfile -All -Enabled False'
  miss:
    - ScriptBlockText: 'netsh advfirewall set allprofiles state on'
