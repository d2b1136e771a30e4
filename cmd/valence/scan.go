package main

import (
	"cmp"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/valence-siem/valence/processor/config"
	"github.com/valence-siem/valence/processor/render"
	"github.com/valence-siem/valence/processor/scan"
	"github.com/valence-siem/valence/processor/sink/elastic"
)

const (
	defaultRows = 20
	pipeWidth   = 120
	// scanPatience is how long a scan waits for a server, since someone is waiting for it.
	scanPatience = 30 * time.Second
)

func newScanCommand() *cobra.Command {
	job := scan.Job{Emit: scan.Alerts}
	var engine engineFlags
	var searches searchFlags
	server := elastic.Options{GiveUpAfter: scanPatience}
	cmd := &cobra.Command{
		Use:   "scan PATH...",
		Short: "Rank the alerts in log files, folders, globs or - (standard input)",
		Example: `  valence scan logs/
  valence scan --rules sigma/rules/windows --format ndjson 'logs/**/*.json.gz'
  valence scan --from-elastic https://localhost:9200 --index 'winlogbeat-*' --since 24h`,
		Args: func(_ *cobra.Command, args []string) error { return searches.check(args) },
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			if job.Screen.Explain > 0 && (job.Emit != scan.Alerts || cmp.Or(job.Format, render.Table) != render.Table) {
				return wrongCallf("--explain goes with the table of alerts; NDJSON already holds each alert in full")
			}
			defer raiseHeapFloor()()
			if job.Engine, err = engine.load(cmd.ErrOrStderr()); err != nil {
				return err
			}
			if server.URL != "" {
				server.Log = newLogger(cmd)
				store, err := openElastic(server)
				if err != nil {
					return err
				}
				defer store.Close()
				job.Sink = store
				if err := learnFromIndex(cmd, server, job.Engine); err != nil {
					return err
				}
			}
			if err := searches.attach(cmd, &job, config.ElasticOutput{URL: server.URL, IndexPrefix: server.IndexPrefix}); err != nil {
				return err
			}
			job.Paths, job.Source.Stdin, job.Notes = args, cmd.InOrStdin(), cmd.ErrOrStderr()
			job.Screen.VerdictFlags = whereVerdictsGo(cmd, server)
			job.Screen.Out, job.Screen.Width = cmd.OutOrStdout(), screenWidth()
			// Events and matches are printed during the scan, and a bar would be drawn among them.
			if job.Source.Feed == nil && isTerminal(os.Stderr) && (job.Emit == scan.Alerts || job.Emit == scan.Windows || !isTerminal(os.Stdout)) {
				job.Bar = os.Stderr
			}
			return job.Run(cmd.Context())
		},
	}
	engine.register(cmd)
	searches.register(cmd)
	registerDecodeFlags(cmd, &job.Source.Options)
	flags := cmd.Flags()
	flags.Var(choice(&job.Emit, scan.Alerts, scan.Matches, scan.Events, scan.Windows, scan.Campaigns, scan.Entities), "emit", "what to print")
	flags.Var(choice(&job.Format, render.Table, render.NDJSON, render.CSV), "format", "how to print it (default table for alerts, else ndjson)")
	flags.IntVar(&job.Screen.Explain, "explain", 0, "after the table, show the top `N` alerts in full")
	flags.Var((*pageFlag)(&job.Report), "report", "also write a self-contained page to `FILE.html`")
	flags.IntVar(&job.Screen.Rows, "top", defaultRows, "the table shows `N` rows; 0 shows all")
	registerElasticFlags(cmd, &server, "also write matches and alerts to Elasticsearch or OpenSearch at `URL`")
	return cmd
}

func isTerminal(f *os.File) bool { return term.IsTerminal(int(f.Fd())) }

func screenWidth() int {
	if width, _, err := term.GetSize(int(os.Stdout.Fd())); err == nil && width > 0 {
		return width
	}
	return pipeWidth
}
