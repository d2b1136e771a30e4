// Package setup installs Valence's index templates, and its saved objects in Kibana or OpenSearch Dashboards.
package setup

import (
	"cmp"
	"context"
	"fmt"
	"io"

	"github.com/valence-siem/valence/mappings/kibana"
	"github.com/valence-siem/valence/processor/sink/elastic"
)

// A Job installs on each server that it has. With none, it prints the saved objects.
type Job struct {
	Cluster    *elastic.Sink
	Kibana     *Kibana
	Flavour    kibana.Flavour // empty for the server's own, or else Kibana's
	Prefix     string
	Out, Notes io.Writer
}

// Run does the job.
func (j Job) Run(ctx context.Context) error {
	if j.Cluster == nil && j.Kibana == nil {
		_, err := j.Out.Write(kibana.Objects(cmp.Or(j.Flavour, kibana.Kibana), j.Prefix))
		return err
	}
	if j.Cluster != nil {
		if err := j.Cluster.Setup(ctx); err != nil {
			return err
		}
		fmt.Fprintln(j.Notes, "Installed the index templates.")
	}
	if j.Kibana == nil {
		return nil
	}
	if err := j.installObjects(ctx); err != nil {
		return fmt.Errorf("installing the dashboard: %w", err)
	}
	return nil
}

func (j Job) installObjects(ctx context.Context) (err error) {
	if j.Flavour == "" {
		if j.Flavour, err = j.Kibana.Flavour(ctx); err != nil {
			return err
		}
	}
	count, err := j.Kibana.Import(ctx, kibana.Objects(j.Flavour, j.Prefix))
	if err == nil {
		fmt.Fprintf(j.Notes, "Installed %d objects. Open the dashboard \"[%s] Triage\".\n", count, j.Prefix)
	}
	return err
}
