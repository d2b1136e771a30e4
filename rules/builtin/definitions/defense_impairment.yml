# Each is asked of a command line by one rule, and of a script block by another.
conditions:
  amsi_bypass(text): |
    text contains ['amsiInitFailed', 'Automation.AmsiUtils', 'AmsiScanBuffer', 'PSEtwLogProvider',
        'cachedGroupPolicySettings', 'COMPlus_ETWEnabled']
    or text contains ['AmsiEnable', 'ETWEnabled']
      and $writes_registry(text)
    or text contains '\AMSI\Providers' and text contains ['delete', 'Remove-Item']
  audit_disabled(text): |
    text contains 'auditpol' and text contains ['/clear', '/remove', ':disable']
    or text contains 'wevtutil'
      and text matches '\s(sl|set-log)\s.*/(e(nabled)?:false|lfn:|logfilename:)'
    or text contains ['\Control\MiniNt', '\Services\EventLog', '\WMI\Autologger', '\WINEVT\Channels']
      and $writes_registry(text)
    or text contains ['ProcessCreationIncludeCmdLine_Enabled', 'EnableScriptBlockLogging']
      and text matches '(/d|-value)\s+0\b'
    or containsAll(text, ['httpLogging', 'dontLog', 'true'])
    or text contains 'Invoke-Phant0m'
    or text contains 'logman'
      and text matches '\s(stop|delete)\s+\W?(eventlog|sysmon|defender)'
  defender_disabled(text): |
    text contains '-MpPreference'
      and text matches '(set|add)-mppreference\s[^|;\n]*-(exclusion|disable\w+[ :]+(\$true|1)|\w*defaultaction\s+(allow|6)|drtm|dbm)'
    or text contains '\Windows Defender'
      and text matches 'disable|tamperprotection|exclusions|notification_suppress|spynet'
      and $writes_registry(text)
    or containsAll(text, ['MSFT_MpPreference', 'call', 'Exclusion'])
    or containsAll(text, ['MpCmdRun', '-RemoveDefinitions', '-All'])
    or text contains 'Windows-Defender'
      and text matches '(disable|uninstall)-\w*feature'
  firewall_disabled(text): |
    containsAll(text, ['netsh', 'firewall']) and text matches 'state\s+off|opmode\s+(mode=)?disable'
    or text contains 'Set-NetFirewallProfile'
      and text matches '-enabled\s+(\$?false|0)'
    or text contains 'EnableFirewall'
      and $writes_registry(text)
  log_cleared(text): |
    text contains 'wevtutil'
    and text matches 'wevtutil\S*\s+(cl|clear-log)\s'
    or text contains ['Clear-EventLog ', 'Remove-EventLog ', 'call cleareventlog']
