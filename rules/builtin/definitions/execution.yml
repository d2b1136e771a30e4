# Each is asked of a command line by one rule, and of a script block by another.
conditions:
  offensive_powershell(text): |
    text contains ['PowerSploit', 'PowerSharpPack', 'WinPwn', 'Nishang', 'Invoke-Empire', 'Invoke-AllChecks',
        'Invoke-PrivescCheck', 'Invoke-PowerShellTcp', 'powercat', 'Invoke-Obfuscation', 'Invoke-Seatbelt',
        'winpeas', 'MicroBurst', 'AADInternals', 'MailSniper', 'GraphRunner', 'PowerUp.ps1']
  wmi_process_create(text): |
    containsAll(text, ['wmic', 'call']) and text contains [' create', '/node:']
    or text contains 'Win32_Process'
      and text matches 'invoke-(wmi|cim)method[^|\n]*create|win32_process\W+\.create'
  decoded_and_run(text): |
    text contains ['FromBase64String', '-bxor', 'DeflateStream', 'GzipStream']
    and text matches '\b(iex|invoke-expression)\b|scriptblock\]::create|assembly\]::load\('
  download_cradle(text): |
    text contains ['DownloadString', 'DownloadData', 'iwr ', 'irm ', 'Invoke-WebRequest', 'Invoke-RestMethod',
        'XmlHttp']
    and $evaluates(text)
    and not (text contains $installer_scripts and text not matches '(?s)://.*://')
