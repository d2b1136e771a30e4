id: script-mail-collection
title: Mail exported or forwarded by a command, in a script block
description: >-
  Mailboxes are copied out or given a forwarding rule. Check the mailbox and the recipient.
logsource: {product: windows, category: ps_script}
when: $mail_collection(ScriptBlockText)
techniques: [T1114]
level: medium
falsepositives:
  - Legal holds and leavers' mailboxes
samples:
  match:
    - ScriptBlockText: 'New-MailboxExportRequest -Mailbox cfo -FilePath \\ex1\c$\Temp\a.pst'
  miss:
    - ScriptBlockText: 'Get-MailboxStatistics cfo'
