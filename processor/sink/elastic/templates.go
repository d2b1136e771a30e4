package elastic

import (
	"bytes"
	"context"
	"errors"
	"fmt"

	"github.com/elastic/go-elasticsearch/v8/esapi"

	"github.com/valence-siem/valence/mappings/template"
)

// prepare runs before every bulk request. A server can be emptied between two
// requests without either failing, and would then guess mappings for good.
func (s *Sink) prepare(ctx context.Context) error {
	if !s.identified {
		if err := s.identify(ctx); err != nil {
			return err
		}
		s.identified = true
	}
	installed, err := s.installedVersions(ctx)
	if err != nil {
		return fmt.Errorf("reading index templates: %w", err)
	}
	for _, t := range []template.Template{s.matches, s.alerts} {
		switch version := installed[t.Name]; {
		case version > template.Version:
			return fmt.Errorf("index template %s has version %d, and this Valence writes %d: upgrade Valence", t.Name, version, template.Version)
		case version < template.Version:
			if err := s.install(ctx, t); err != nil {
				return fmt.Errorf("installing index template %s: %w", t.Name, err)
			}
		}
	}
	return nil
}

// identify keeps documents from going to some other kind of server.
func (s *Sink) identify(ctx context.Context) error {
	var info struct{ Version struct{ Number string } }
	err := s.client.do(ctx, esapi.InfoRequest{}, &info)
	switch {
	case errors.Is(err, errForbidden): // a writer need not have the monitor privilege
		return nil
	case errors.Is(err, errNotFound), err == nil && info.Version.Number == "":
		return errNotElastic
	}
	return err
}

func (s *Sink) installedVersions(ctx context.Context) (map[string]int, error) {
	var reply struct {
		Templates []struct {
			Name     string
			Template struct{ Version int } `json:"index_template"`
		} `json:"index_templates"`
	}
	err := s.client.do(ctx, esapi.IndicesGetIndexTemplateRequest{
		Name:       s.options.IndexPrefix + "-*",
		FilterPath: []string{"index_templates.name", "index_templates.index_template.version"},
	}, &reply)
	if err != nil && !errors.Is(err, errNotFound) {
		return nil, err
	}
	versions := map[string]int{}
	for _, t := range reply.Templates {
		versions[t.Name] = t.Template.Version
	}
	return versions, nil
}

func (s *Sink) install(ctx context.Context, t template.Template) error {
	var reply struct{ Acknowledged bool }
	err := s.client.do(ctx, esapi.IndicesPutIndexTemplateRequest{Name: t.Name, Body: bytes.NewReader(t.Body)}, &reply)
	if err == nil && !reply.Acknowledged {
		return transientError{errors.New("the server did not acknowledge it")}
	}
	return err
}
