id: firewall-disabled-command
title: Command turns off the host firewall
description: >-
  Every listening port becomes reachable. Check the connections that followed.
logsource: {product: windows, category: process_creation}
when: |
  containsAll(CommandLine, ['netsh', 'firewall']) and CommandLine matches 'state\s+off|opmode\s+(mode=)?disable'
  or CommandLine contains 'Set-NetFirewallProfile'
    and CommandLine matches '-enabled\s+(\$?false|0)'
  or CommandLine contains 'EnableFirewall'
    and CommandLine matches '\breg(\.exe)?\W+add\s|(set|new)-item|\.(setvalue|regwrite)'
techniques: [T1686.003]
level: medium
falsepositives:
  - Troubleshooting
samples:
  match:
    - Image: 'C:\Windows\System32\netsh.exe'
      CommandLine: 'netsh advfirewall set allprofiles state off'
    - Image: 'C:\Windows\System32\WindowsPowerShell\v1.0\powershell.exe'
      CommandLine: 'powershell Set-NetFirewallProfile -All -Enabled False'
  miss:
    - Image: 'C:\Windows\System32\netsh.exe'
      CommandLine: 'netsh advfirewall set allprofiles state on'
