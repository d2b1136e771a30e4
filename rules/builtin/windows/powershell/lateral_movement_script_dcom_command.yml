id: script-dcom-command
title: DCOM object created for remote execution, in a script block
description: >-
  These objects start programs on another host. Check the target.
logsource: {product: windows, category: ps_script}
when: |
  ScriptBlockText contains ['GetTypeFromProgID', 'GetTypeFromCLSID']
  and ScriptBlockText contains ['MMC20.Application', '9BA05972-F6A8', 'C08AFD90-F2A1', 'ExecuteExcel4Macro',
      'RegisterXLL']
techniques: [T1021.003]
level: high
falsepositives:
  - None known
samples:
  match:
    - ScriptBlockText: '[Activator]::CreateInstance([type]::GetTypeFromProgID(''MMC20.Application'', ''fs1''))'
  miss:
    - ScriptBlockText: '[type]::GetTypeFromProgID(''HNetCfg.FwPolicy2'')'
