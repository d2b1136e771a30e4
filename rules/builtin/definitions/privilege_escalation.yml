# Each is asked of a command line by one rule, and of a script block by another.
conditions:
  token_theft(text): |
    text contains ['JuicyPotato', 'RoguePotato', 'SweetPotato', 'GodPotato', 'BadPotato', 'EfsPotato',
        'PrintSpoofer', 'NSudo', 'Invoke-TokenManipulation', 'Get-System ', 'CreateProcessFromParent',
        'PROC_THREAD_ATTRIBUTE_PARENT_PROCESS', 'ImpersonateNamedPipeClient', 'sid::add']
    or containsAll(text, ['DuplicateToken', 'OpenProcessToken'])
  uac_handler(text): |
    text contains ['\ms-settings\', '\mscfile\shell', '\Folder\shell\open\command', '\exefile\shell\runas',
        'DelegateExecute']
    and $writes_registry(text)
