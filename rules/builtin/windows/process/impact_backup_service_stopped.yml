id: backup-service-stopped
title: Backup or database service stopped by force
description: >-
  Ransomware frees locked files and removes the way back first. Check for other services stopped in the same
  minute.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains ['veeam', 'BackupExec', 'acronis', 'wbengine', 'sqlservr', 'MSExchangeIS']
  and CommandLine matches '\bnet1?(\.exe)?\W+stop\s.*/y\b|taskkill\S*\s.*/f\b|start=\s*disabled'
techniques: [T1489]
level: medium
falsepositives:
  - Planned maintenance
samples:
  match:
    - Image: 'C:\Windows\System32\net.exe'
      CommandLine: 'net stop VeeamBackupSvc /y'
  miss:
    - Image: 'C:\Windows\System32\net.exe'
      CommandLine: 'net start VeeamBackupSvc'
