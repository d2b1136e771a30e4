package main

import (
	"cmp"
	"fmt"
	"os"
	"regexp"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/valence-siem/valence/processor/alert"
	"github.com/valence-siem/valence/processor/campaign"
	"github.com/valence-siem/valence/processor/feedback"
	"github.com/valence-siem/valence/processor/live"
	"github.com/valence-siem/valence/processor/pipeline"
	"github.com/valence-siem/valence/processor/render"
	"github.com/valence-siem/valence/processor/sink/elastic"
	"github.com/valence-siem/valence/processor/stored"
)

func registerValueFlags(cmd *cobra.Command, s *pipeline.Settings) {
	flags := cmd.Flags()
	flags.StringVar(&s.ValuesPath, "values", "", "rank by the weights in `FILE`")
	flags.StringVar(&s.AssetsPath, "assets", "", "weigh hosts by their importance in the YAML or CSV `FILE`")
	flags.StringVar(&s.VerdictsPath, "verdicts", "", "learn from the verdicts in `FILE`")
}

func openStored(cmd *cobra.Command, o elastic.Options) (*stored.Index, error) {
	o.Log, o.GiveUpAfter = newLogger(cmd), scanPatience
	if err := o.ReadEnvironment(os.Getenv); err != nil {
		return nil, err
	}
	index, err := stored.Open(o)
	if err != nil {
		return nil, wrongCall{err}
	}
	return index, nil
}

// learnFromIndex keeps a scan from undoing, in the scores that it stores, what verdicts have taught.
func learnFromIndex(cmd *cobra.Command, o elastic.Options, engine *pipeline.Engine) error {
	index, err := openStored(cmd, o)
	if err != nil {
		return err
	}
	defer index.Close()
	engine.Judgements, err = index.WithVerdicts(cmd.Context(), engine.Judgements, newLogger(cmd))
	return err
}

// whereVerdictsGo gives the flags with which verdict records where a scan like this one reads.
func whereVerdictsGo(cmd *cobra.Command, server elastic.Options) string {
	switch {
	case server.URL == "":
		return "--verdicts " + shellWord(cmp.Or(cmd.Flag("verdicts").Value.String(), "verdicts.ndjson"))
	case cmd.Flags().Changed("index-prefix"):
		return "--elastic " + shellWord(server.URL) + " --index-prefix " + server.IndexPrefix
	}
	return "--elastic " + shellWord(server.URL)
}

var plainWord = regexp.MustCompile(`^[\w./:=+-]+$`)

func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

type verdictFlags struct {
	server       elastic.Options
	file, alerts string
}

func newVerdictCommand() *cobra.Command {
	var f verdictFlags
	cmd := &cobra.Command{
		Use:   "verdict ALERT true|false|ack",
		Short: "Record a judgement of an alert, which moves the scores of those like it",
		Example: `  valence verdict 3fa85f64 false --elastic https://localhost:9200
  valence verdict 3fa85f64 false --verdicts verdicts.ndjson --alerts alerts.ndjson`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			j, err := feedback.NewJudgement(args[0], args[1])
			if err != nil {
				return wrongCall{err}
			}
			if f.server.URL == "" && f.file == "" {
				return wrongCallf("say where to record it: --elastic URL, or --verdicts FILE for scan to read")
			}
			j.At = time.Now().UTC()
			return f.record(cmd, j)
		},
	}
	registerElasticFlags(cmd, &f.server, "record it on the alert in Elasticsearch or OpenSearch at `URL`")
	cmd.Flags().StringVar(&f.file, "verdicts", "", "append it to `FILE`, which scan reads")
	cmd.Flags().StringVar(&f.alerts, "alerts", "", "find the alert in a scan's NDJSON `FILE`, so that the verdict carries over to other logs")
	cmd.MarkFlagsMutuallyExclusive("elastic", "alerts")
	return cmd
}

func (f *verdictFlags) record(cmd *cobra.Command, j feedback.Judgement) error {
	judged, err := f.find(cmd, j)
	if err != nil {
		return err
	}
	what := "It counts in scans that hold this alert. With --alerts, it would count in any."
	if judged != nil {
		j.Alert, j.Habits, what = judged.ID, feedback.HabitsOf(judged.Grounds), render.Safe(judged.Title+", on "+judged.Entity+".")
	}
	if f.file != "" {
		if err := feedback.Append(f.file, j); err != nil {
			return err
		}
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Recorded %s for %s. %s\n", j.Verdict, j.Alert, what)
	return nil
}

// find returns the alert where it can be had. In an index, it records the verdict too.
func (f *verdictFlags) find(cmd *cobra.Command, j feedback.Judgement) (*alert.Facts, error) {
	if f.alerts != "" {
		return feedback.FindAlert(f.alerts, j.Alert)
	}
	if f.server.URL == "" {
		return nil, nil
	}
	index, err := openStored(cmd, f.server)
	if err != nil {
		return nil, err
	}
	defer index.Close()
	return index.Judge(cmd.Context(), j)
}

func newRerankCommand() *cobra.Command {
	var settings pipeline.Settings
	var server elastic.Options
	var since live.Moment
	cmd := &cobra.Command{
		Use:     "rerank",
		Short:   "Rank stored alerts again, by today's values, assets and verdicts",
		Example: `  valence rerank --elastic https://localhost:9200 --values values.yml --assets assets.csv`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if server.URL == "" {
				return wrongCallf("rerank needs --elastic\nhint: with no index, scan the logs again")
			}
			tree, judgements, err := settings.LoadValues()
			if err != nil {
				return err
			}
			index, err := openStored(cmd, server)
			if err != nil {
				return err
			}
			defer index.Close()
			done, err := index.Rerank(cmd.Context(), campaign.Reviewer{Ranker: alert.Ranker{Values: tree}, Judgements: judgements}, since.From(time.Now()))
			if err == nil && done.Alerts == 0 {
				fmt.Fprintf(cmd.ErrOrStderr(), "No alert in %s-alerts-* to rank: check --index-prefix and --since.\n", server.IndexPrefix)
			} else if err == nil {
				fmt.Fprintf(cmd.ErrOrStderr(), "Alerts: %d, of which %d changed. Campaigns: %d. Entities: %d.\n", done.Alerts, done.Changed, done.Campaigns, done.Entities)
			}
			return err
		},
	}
	registerValueFlags(cmd, &settings)
	registerElasticFlags(cmd, &server, "the Elasticsearch or OpenSearch at `URL`")
	cmd.Flags().TextVar(&since, "since", since, "change only the alerts from this `TIME` on: a date, or a distance back such as 7d")
	return cmd
}
