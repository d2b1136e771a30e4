package main

import (
	"github.com/spf13/cobra"

	"github.com/valence-siem/valence/mappings/kibana"
	"github.com/valence-siem/valence/processor/config"
	"github.com/valence-siem/valence/processor/setup"
	"github.com/valence-siem/valence/processor/sink/elastic"
)

type setupFlags struct {
	server    config.ElasticOutput
	kibanaURL string
	flavour   kibana.Flavour
}

func newSetupCommand() *cobra.Command {
	var f setupFlags
	cmd := &cobra.Command{
		Use:   "setup",
		Short: "Install index templates and Kibana objects, or with no URL print the objects for import",
		Example: `  valence setup --elastic https://localhost:9200 --kibana https://localhost:5601
  valence setup --flavour opensearch > valence.ndjson`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	registerElasticFlags(cmd, &f.server, "install the index templates at `URL`; the first write does so too")
	cmd.Flags().StringVar(&f.kibanaURL, "kibana", "", "install the dashboard in Kibana or OpenSearch Dashboards at `URL`")
	cmd.Flags().Var(choice(&f.flavour, kibana.Kibana, kibana.OpenSearch), "flavour", "whose objects (default: what answers at --kibana, or else kibana)")
	return cmd
}

func (f *setupFlags) run(cmd *cobra.Command) (err error) {
	job := setup.Job{Flavour: f.flavour, Prefix: f.server.IndexPrefix, Out: cmd.OutOrStdout(), Notes: cmd.ErrOrStderr()}
	if err := elastic.CheckPrefix(job.Prefix); err != nil {
		return wrongCall{err}
	}
	if f.server.URL != "" {
		if job.Cluster, err = connect(cmd, f.server, elastic.New); err != nil {
			return err
		}
		defer job.Cluster.Close()
	}
	if f.kibanaURL != "" {
		open := func(o elastic.Options) (*setup.Kibana, error) { return setup.NewKibana(f.kibanaURL, o.Credentials) }
		if job.Kibana, err = connect(cmd, f.server, open); err != nil {
			return err
		}
	}
	return job.Run(cmd.Context())
}
