id: script-audit-disabled-command
title: Command turns off event logging, in a script block
description: >-
  Audit policy or a log channel is being disabled. Check the gap in the logs and restore the policy.
logsource: {product: windows, category: ps_script}
when: |
  ScriptBlockText contains 'auditpol' and ScriptBlockText contains ['/clear', '/remove', ':disable']
  or ScriptBlockText contains 'wevtutil'
    and ScriptBlockText matches '\s(sl|set-log)\s.*/(e(nabled)?:false|lfn:|logfilename:)'
  or ScriptBlockText contains ['\Control\MiniNt', '\Services\EventLog', '\WMI\Autologger', '\WINEVT\Channels']
    and ScriptBlockText matches '\breg(\.exe)?\W+add\s|(set|new)-item|\.(setvalue|regwrite)'
  or ScriptBlockText contains ['ProcessCreationIncludeCmdLine_Enabled', 'EnableScriptBlockLogging']
    and ScriptBlockText matches '(/d|-value)\s+0\b'
  or containsAll(ScriptBlockText, ['httpLogging', 'dontLog', 'true'])
  or ScriptBlockText contains 'Invoke-Phant0m'
  or ScriptBlockText contains 'logman'
    and ScriptBlockText matches '\s(stop|delete)\s+\W?(eventlog|sysmon|defender)'
techniques: [T1685.001]
level: high
falsepositives:
  - A baseline script that resets the policy before it applies its own
samples:
  match:
    - ScriptBlockText: 'Set-ItemProperty HKLM:\SYSTEM\CurrentControlSet\Services\EventLog -Name Start -Value 4'
  miss:
    - ScriptBlockText: 'auditpol /get /category:*'
