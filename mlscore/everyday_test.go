package mlscore

import (
	"strings"
	"testing"

	"github.com/valence-siem/valence/mappings"
)

// These are no rule's samples, so the network has not trained on them.
const (
	everydayCommands = `ping.exe -n 2 nas01
nslookup.exe portal.example.net
net.exe use T: \\srv4\team
net.exe start "Windows Search"
net.exe stop fax
sc.exe query lanmanworkstation
sc.exe config RemoteRegistry start= disabled
taskkill.exe /im acrobat.exe /f
schtasks.exe /query /fo table
reg.exe query HKCU\Environment
netsh.exe wlan show interfaces
netstat.exe -rn
robocopy.exe E:\Media F:\Media /E /XO
icacls.exe E:\Team /inheritance:e
certutil.exe -dump request.csr
msiexec.exe /i D:\Setup\Planner.msi /qb
wevtutil.exe qe Setup /c:5
dism.exe /online /get-packages
cmd.exe /c E:\Batch\monthend.bat
powershell.exe -File E:\Batch\Send-Invoices.ps1`
	everydayScripts = `Get-Service WinRM | Restart-Service
Get-Process chrome | Measure-Object WorkingSet -Sum
Get-ADUser -Identity rlopez | Enable-ADAccount
Get-ADOrganizationalUnit -Filter * | Format-Table Name
Test-NetConnection srv4 -Port 3389
Get-ChildItem E:\Team -Recurse | Sort-Object Length | Select-Object -Last 10
Get-Content E:\Batch\hosts.txt | ForEach-Object { Test-Connection $_ -Quiet }
Get-WinEvent -LogName Setup | Select-Object -First 5
New-SmbShare -Name Team -Path E:\Team -FullAccess Staff
Set-TimeZone -Id UTC
Rename-Computer -NewName kiosk4 -Restart
Get-LocalUser | Format-Table Name, Enabled
Resize-Partition -DriveLetter E -Size 500GB
Get-Mailbox -ResultSize Unlimited | Export-Csv boxes.csv
Remove-Item E:\Batch\out\* -Recurse
Start-VM build4
Get-DnsClientCache
Invoke-Command srv4 { gpupdate }
Import-Module Pester; Invoke-Pester .\tests
Get-NetFirewallProfile`
)

func TestEmbeddedModelFlagsLittleEverydayAdministration(t *testing.T) {
	var events []*mappings.Event
	for line := range strings.SplitSeq(everydayCommands, "\n") {
		events = append(events, process("powershell.exe", line))
	}
	for line := range strings.SplitSeq(everydayScripts, "\n") {
		events = append(events, script(line))
	}
	s, flagged := newScorer(t), 0
	for _, e := range events {
		if f, _ := s.Score(e); f.Threat >= 0.5 {
			flagged++
			t.Logf("%.2f %s%s", f.Threat, e.Text("CommandLine"), e.Text("ScriptBlockText"))
		}
	}
	if flagged > 4 {
		t.Errorf("flagged %d of %d", flagged, len(events))
	}
}
