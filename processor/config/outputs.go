package config

import (
	"github.com/valence-siem/valence/processor/live"
	"github.com/valence-siem/valence/processor/sink"
	"github.com/valence-siem/valence/processor/sink/elastic"
)

// Outputs are the sinks of a run.
type Outputs struct {
	Elastic ElasticOutput `yaml:"elastic" doc:"Elasticsearch or OpenSearch"`
}

// ElasticOutput is in use when it has a URL.
type ElasticOutput struct {
	URL         string `yaml:"url" doc:"The server, such as https://localhost:9200"`
	IndexPrefix string `yaml:"index_prefix" doc:"What the names of indices start with"`
}

// Build checks the outputs' settings and secrets. It contacts and creates nothing.
func (c *Outputs) Build(env Environment) (live.Outputs, error) {
	var outputs live.Outputs
	if c.Elastic.URL != "" {
		store, err := c.Elastic.build(env)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, live.Output{Name: "elastic", Sink: store})
	}
	return outputs, nil
}

func (c *ElasticOutput) build(env Environment) (*elastic.Sink, error) {
	o := elastic.Options{URL: c.URL, IndexPrefix: c.IndexPrefix, Log: env.Log}
	o.Reject = func(doc sink.Document, reason string) error { return env.Reject("elastic", doc, reason) }
	if err := o.ReadEnvironment(env.Getenv); err != nil {
		return nil, err
	}
	return elastic.New(o)
}
