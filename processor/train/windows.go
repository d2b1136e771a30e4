package train

import (
	"context"

	"github.com/valence-siem/valence/mlscore"
	"github.com/valence-siem/valence/mlscore/site"
)

// A WindowReport says what the window models were made from, and how they did.
type WindowReport struct {
	Summary
	Features int                `json:"features"` // of the fields that were kept
	Fields   []site.FieldRank   `json:"fields"`
	Channels []site.ChannelRank `json:"channels"`
	site.Results
}

// Windows fits and measures the window models, and saves them if o.Dir is set.
func Windows(ctx context.Context, o WindowOptions, s site.Settings) (*WindowReport, error) {
	s.Log = o.Log
	p, err := Prepare(ctx, o)
	if err != nil {
		return nil, err
	}
	r := &WindowReport{Summary: p.Summary}
	if r.Fields, err = site.SelectFields(ctx, &p.Dataset, s); err != nil {
		return nil, err
	}
	r.Features, r.Channels = len(p.Vocabulary.Features), site.Channels(r.Fields)
	model, err := site.Fit(ctx, &p.Dataset, s)
	if err != nil {
		return nil, err
	}
	if r.Results = site.Evaluate(model, &p.Dataset); o.Dir == "" {
		return r, nil
	}
	return r, o.save("the window models", mlscore.Models{Site: model})
}
