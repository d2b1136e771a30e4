# Each is asked of a command line by one rule, and of a script block by another.
conditions:
  mail_collection(text): |
    text contains ['New-MailboxExportRequest ', '-ForwardingSmtpAddress ']
    or containsAll(text, ['New-InboxRule', '-ForwardTo '])
    or containsAll(text, ['Outlook.Application', 'GetDefaultFolder'])
  screen_capture(text): |
    text contains ['CopyFromScreen', 'Get-TimedScreenshot']
    or containsAll(text, ['psr', '/start', '/gui 0'])
