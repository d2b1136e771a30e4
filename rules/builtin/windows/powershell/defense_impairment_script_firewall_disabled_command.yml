id: script-firewall-disabled-command
title: Command turns off the host firewall, in a script block
description: >-
  Every listening port becomes reachable. Check the connections that followed.
logsource: {product: windows, category: ps_script}
when: $firewall_disabled(ScriptBlockText)
techniques: [T1686.003]
level: medium
falsepositives:
  - Troubleshooting
samples:
  match:
    - ScriptBlockText: 'Set-NetFirewallProfile -All -Enabled False'
  miss:
    - ScriptBlockText: 'netsh advfirewall set allprofiles state on'
