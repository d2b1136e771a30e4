# Each is asked of a command line by one rule, and of a script block by another.
conditions:
  account_created(text): |
    text contains '/ad' and text matches '\bnet1?(\.exe)?\W+user\s[^&|]*/add?\b'
    or text contains 'New-LocalUser '
    or containsAll(text, ['AccountManagement.UserPrincipal', '.Save()'])
  admin_added(text): |
    text contains ['admin', 'Remote Desktop Users', 'Remote Management Users']
    and text matches '\bnet1?(\.exe)?\W+(local)?group\s[^&|]*/add|Add-(LocalGroupMember|ADGroupMember)\s'
  run_key(text): |
    text contains ['\CurrentVersion\Run', '\Policies\Explorer\Run', '\User Shell Folders', 'BootExecute',
        'StartupPrograms']
    and $writes_registry(text)
  startup_folder(text): |
    text contains '\Programs\Startup'
    and text contains ['copy', 'CreateShortcut', 'Out-File', '-Content', 'move', 'echo ']
  task_created(text): |
    containsAll(text, ['schtasks', '/create'])
    or text contains ['Register-ScheduledTask ', 'PS_ScheduledTask -MethodName']
  wdigest(text): |
    text contains ['UseLogonCredential', 'RunAsPPL', 'DisableRestrictedAdmin', 'LsaCfgFlags']
    and $writes_registry(text)
    and text matches 'UseLogonCredential.*\b(0x)?1\b|(RunAsPPL|DisableRestrictedAdmin|LsaCfgFlags).*\b(0x)?0\b'
  wmi_subscription(text): |
    text contains ['CommandLineEventConsumer', 'ActiveScriptEventConsumer']
    and text contains ['create', 'New-CimInstance', 'Set-WmiInstance']
