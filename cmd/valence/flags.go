package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/valence-siem/valence/processor/config"
	"github.com/valence-siem/valence/processor/decode"
	"github.com/valence-siem/valence/processor/decode/stamp"
	"github.com/valence-siem/valence/processor/pipeline"
	"github.com/valence-siem/valence/processor/render"
	"github.com/valence-siem/valence/processor/window"
	"github.com/valence-siem/valence/processor/workbench/check"
)

// engineFlags are the rule and model flags that scan and run share.
type engineFlags struct {
	settings     pipeline.Settings
	length, step time.Duration
}

func (f *engineFlags) register(cmd *cobra.Command) {
	flags, s := cmd.Flags(), &f.settings
	flags.StringArrayVar(&s.RulePaths, "rules", nil, "expression or Sigma rules at `PATH`, added to the built-in pack (repeatable)")
	flags.BoolVar(&s.NoBuiltinRules, "no-builtin-rules", false, "leave out the built-in pack")
	flags.StringVar(&s.ModelDir, "models", "", "use the models in `DIR` in place of the embedded ones")
	flags.BoolVar(&s.NoModels, "no-models", false, "use rules alone")
	registerValueFlags(cmd, s)
	flags.Var(span(&f.length, window.DefaultLength), "window", "the length of a window")
	flags.Var(span(&f.step, window.DefaultStep), "window-step", "how often a window starts")
	cmd.MarkFlagsMutuallyExclusive("models", "no-models")
}

func (f *engineFlags) load(notes io.Writer) (*pipeline.Engine, error) {
	var err error
	if f.settings.Shape, err = window.NewShape(f.length, f.step); err != nil {
		return nil, wrongCall{err}
	}
	engine, err := pipeline.NewEngine(f.settings)
	if err != nil {
		return nil, err
	}
	render.EngineNotes(notes, engine)
	check.TellSlips(notes, engine)
	return engine, nil
}

func registerDecodeFlags(cmd *cobra.Command, o *decode.Options) {
	cmd.Flags().Var(zoneFlag{&o.Zone}, "timezone", "the zone of stamps in local time, such as Europe/Paris or +02:00 (default UTC)")
	cmd.Flags().Var(choice(&o.DateOrder, stamp.DayFirst, stamp.MonthFirst), "date-order",
		"how to read dates such as 03/04/2024 in a file that does not settle it")
	cmd.Flags().IntVar(&o.Year, "year", 0, "the year of Snort alerts that state none (default: the last before their file was written)")
}

func span(value *time.Duration, initial time.Duration) *config.Span {
	*value = initial
	return (*config.Span)(value)
}

type zoneFlag struct{ zone **time.Location }

func (zoneFlag) Type() string   { return "ZONE" }
func (zoneFlag) String() string { return "" }

func (f zoneFlag) Set(name string) (err error) {
	for _, layout := range []string{"Z07:00", "-0700", "-07", "UTC", "UTC-07:00"} {
		if offset, err := time.Parse(layout, strings.ToUpper(name)); err == nil {
			_, seconds := offset.Zone()
			*f.zone = time.FixedZone(name, seconds)
			return nil
		}
	}
	if *f.zone, err = time.LoadLocation(name); err != nil {
		return fmt.Errorf("%w; give an IANA name in its exact case, such as Europe/Paris, or an offset such as +02:00", err)
	}
	return nil
}

// A choiceFlag takes one of a few words.
type choiceFlag[T ~string] struct {
	value   *T
	choices []T
}

func choice[T ~string](value *T, choices ...T) choiceFlag[T] { return choiceFlag[T]{value, choices} }

func (f choiceFlag[T]) String() string { return string(*f.value) }

func (f choiceFlag[T]) Type() string {
	words := make([]string, len(f.choices))
	for i, word := range f.choices {
		words[i] = string(word)
	}
	return strings.Join(words, "|")
}

func (f choiceFlag[T]) Set(word string) error {
	if *f.value = T(strings.ToLower(word)); !slices.Contains(f.choices, *f.value) {
		return fmt.Errorf("must be one of %s", f.Type())
	}
	return nil
}

// A pageFlag names a web page to write. It refuses any other file that exists, since
// `--report logs/*`, with the name forgotten, would overwrite the first log.
type pageFlag string

func (*pageFlag) Type() string     { return "FILE" }
func (f *pageFlag) String() string { return string(*f) }

func (f *pageFlag) Set(path string) error {
	info, err := os.Stat(path)
	if err == nil && (info.IsDir() || info.Size() > 0) && !slices.Contains([]string{".html", ".htm"}, strings.ToLower(filepath.Ext(path))) {
		return errors.New("that exists and is no web page: name the page to write, such as report.html")
	}
	*f = pageFlag(path)
	return nil
}
