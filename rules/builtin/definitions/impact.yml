# Each is asked of a command line by one rule, and of a script block by another.
conditions:
  recovery_inhibited(text): |
    text contains 'vssadmin' and text contains ['delete shadows', 'resize shadowstorage']
    or text contains 'shadowcopy' and text matches 'shadowcopy[^\n;]{0,80}(\bdelete\b|remove-(wmi|cim))'
    or containsAll(text, ['wbadmin', 'delete'])
    or text contains 'bcdedit'
      and text matches 'recoveryenabled\s+no|ignoreallfailures'
    or containsAll(text, ['reagentc', '/disable']) or text contains 'Disable-ComputerRestore'
