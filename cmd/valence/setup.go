package main

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"github.com/valence-siem/valence/mappings/kibana"
	"github.com/valence-siem/valence/processor/setup"
	"github.com/valence-siem/valence/processor/sink/elastic"
)

type setupFlags struct {
	server    elastic.Options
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

func (f *setupFlags) run(cmd *cobra.Command) error {
	if f.server.URL == "" && f.kibanaURL == "" {
		_, err := cmd.OutOrStdout().Write(kibana.Objects(cmp.Or(f.flavour, kibana.Kibana), f.server.IndexPrefix))
		return err
	}
	if f.server.URL != "" {
		if err := f.installTemplates(cmd); err != nil {
			return err
		}
	}
	if f.kibanaURL == "" {
		return nil
	}
	return f.installObjects(cmd)
}

func (f *setupFlags) installTemplates(cmd *cobra.Command) error {
	f.server.Log, f.server.GiveUpAfter = newLogger(cmd), scanPatience
	store, err := openElastic(f.server)
	if err != nil {
		return err
	}
	defer store.Close()
	if err := store.Setup(cmd.Context()); err != nil {
		return err
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "Installed the index templates.")
	return nil
}

func (f *setupFlags) installObjects(cmd *cobra.Command) error {
	if err := f.server.ReadEnvironment(os.Getenv); err != nil {
		return err
	}
	server, err := setup.NewKibana(f.kibanaURL, f.server.Credentials)
	if err != nil {
		return wrongCall{err}
	}
	if f.flavour == "" {
		if f.flavour, err = server.Flavour(cmd.Context()); err != nil {
			return err
		}
	}
	count, err := server.Import(cmd.Context(), kibana.Objects(f.flavour, f.server.IndexPrefix))
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Installed %d objects. Open the dashboard \"[%s] Triage\".\n", count, f.server.IndexPrefix)
	return nil
}
