id: script-admin-added-command
title: Account added to a privileged group from a command, in a script block
description: >-
  The account gains administrative or remote access. Check that the change was requested.
logsource: {product: windows, category: ps_script}
when: $admin_added(ScriptBlockText)
techniques: [T1098.007, T1078]
level: medium
falsepositives:
  - A help desk granting access
samples:
  match:
    - ScriptBlockText: 'Add-ADGroupMember ''Domain Admins'' -Members tmp1'
  miss:
    - ScriptBlockText: 'net localgroup administrators'
