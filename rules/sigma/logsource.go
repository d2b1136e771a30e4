package sigma

import (
	"errors"

	"github.com/valence-siem/valence/mappings"
)

const maxCategories = 16

// readSources takes a list of categories too: the specification has none, but published rules do.
func readSources(root *node) ([]mappings.LogSource, error) {
	n := root.get("logsource")
	if n == nil || n.kind != mapping {
		return nil, root.fault("the rule has no logsource map").hint("add one, such as {product: windows, category: process_creation}")
	}
	product, productErr := n.textOf("product")
	service, serviceErr := n.textOf("service")
	categories, categoryErr := n.textsOf("category")
	if err := errors.Join(productErr, serviceErr, categoryErr); err != nil {
		return nil, err
	}
	if len(categories) > maxCategories {
		return nil, n.fault("the rule has over %d categories", maxCategories)
	}
	if len(categories) == 0 {
		categories = []string{""}
	}
	var sources []mappings.LogSource
	for _, category := range categories {
		source := mappings.LogSource{Product: product, Category: category, Service: service}.Canonical()
		switch err := source.Check(); {
		case errors.Is(err, mappings.ErrForeignSource):
			return nil, n.fault("%v", err).skip()
		case err != nil:
			return nil, n.fault("%v", err)
		}
		sources = append(sources, source)
	}
	return sources, nil
}
