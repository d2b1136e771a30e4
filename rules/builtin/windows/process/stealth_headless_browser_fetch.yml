id: headless-browser-fetch
title: Hidden browser sent to an address by a shell
description: >-
  A headless browser fetches content past filters on scripts. Check the address.
logsource: {product: windows, category: process_creation}
when: |
  CommandLine contains ['chrome', 'msedge', 'brave']
  and containsAll(CommandLine, ['--headless', 'http'])
  and (base(Image) in ['cmd.exe', 'powershell.exe', 'pwsh.exe', 'wscript.exe', 'cscript.exe', 'mshta.exe',
      'rundll32.exe', 'regsvr32.exe']
    or base(ParentImage) in ['cmd.exe', 'powershell.exe', 'pwsh.exe', 'wscript.exe', 'cscript.exe', 'mshta.exe',
        'rundll32.exe', 'regsvr32.exe'])
techniques: [T1564.003, T1105]
level: medium
falsepositives:
  - Test automation and PDF rendering
samples:
  match:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c start msedge --headless --dump-dom https://files.example.net/a'
  miss:
    - Image: 'C:\Windows\System32\cmd.exe'
      CommandLine: 'cmd.exe /c start msedge https://intranet.corp.example'
