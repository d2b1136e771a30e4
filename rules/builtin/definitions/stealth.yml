# Each is asked of a command line by one rule, and of a script block by another.
conditions:
  assembly_in_memory(text): |
    text contains 'Assembly]::Load(' and text matches 'assembly\]::load\(\s*(\$|\[|\(new)'
  history_erased(text): |
    text contains ['HistorySavePath', 'ConsoleHost_history']
      and text matches '\b(remove-item|rm|del|clear-content)\s'
    or text contains ['SaveNothing', '-AddToHistoryHandler', 'Clear-History']
  injection_code(text): |
    text contains ['VirtualAlloc', 'WriteProcessMemory']
      and text contains ['CreateThread', 'CreateRemoteThread', 'QueueUserAPC',
          'GetDelegateForFunctionPointer', 'SetThreadContext']
    or text contains ['/INJECTRUNNING', 'Invoke-Shellcode', 'Invoke-DllInjection',
        'Invoke-ReflectivePEInjection', 'Invoke-PSInject', 'Start-Hollow', 'NtQueueApcThread']
  obfuscated(text): |
    text contains '[char]' and text matches '(\[char\]\s*\(?\d+\W+){4}'
    or text contains '^'
      and text matches '([a-z]\^[a-z]\^?){3}'
    or text contains '`'
      and text matches '([a-z]`[a-z]{1,2}`?){3}'
    or text contains '{1}'
      and text matches '(\{\d+\}){4}\W*-f'
    or text contains ':~'
      and text matches '%\w+:~-?\d+,1%\w'
    or text contains '''+'''
      and text matches '(''\+''\w.{0,24}){4}'
  timestomp(text): |
    text contains ['.CreationTime', '.LastWriteTime', '.LastAccessTime']
      and text matches '\.(creation|lastwrite|lastaccess)time(utc)?\s*=[^=]'
    or text contains ['::SetCreationTime', '::SetLastWriteTime']
