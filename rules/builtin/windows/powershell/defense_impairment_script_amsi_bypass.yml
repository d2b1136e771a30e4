id: script-amsi-bypass
title: Script scanning or tracing bypassed, in a script block
description: >-
  The code disables AMSI or PowerShell's own logging. Check the script that followed.
logsource: {product: windows, category: ps_script}
when: |
  ScriptBlockText contains ['amsiInitFailed', 'Automation.AmsiUtils', 'AmsiScanBuffer', 'PSEtwLogProvider',
      'cachedGroupPolicySettings', 'COMPlus_ETWEnabled']
  or ScriptBlockText contains ['AmsiEnable', 'ETWEnabled']
    and ScriptBlockText matches '\breg(\.exe)?\W+add\s|(set|new)-item|\.(setvalue|regwrite)'
  or ScriptBlockText contains '\AMSI\Providers' and ScriptBlockText contains ['delete', 'Remove-Item']
techniques: [T1685]
level: high
falsepositives:
  - Security research
samples:
  match:
    - ScriptBlockText: '[Ref].Assembly.GetType(''System.Management.Automation.AmsiUtils'')'
  miss:
    - ScriptBlockText: 'Get-MpComputerStatus'
