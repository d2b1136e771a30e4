package office

// BusyRules match in most minutes of the office's logs, so that alerts are open and rise through the levels.
const BusyRules = `id: any-process
title: A process
level: low
logsource: {product: windows, category: process_creation}
when: Image endsWith ".exe"
---
id: any-service
title: A service changed its state
level: medium
logsource: {product: windows, service: system}
when: EventID == 7036
`
