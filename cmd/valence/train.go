package main

import (
	"regexp"

	"github.com/spf13/cobra"

	"github.com/valence-siem/valence/processor/pipeline"
	"github.com/valence-siem/valence/processor/train"
	"github.com/valence-siem/valence/rules/load"
)

type trainFlags struct {
	options  train.Options
	settings pipeline.Settings
	baseline bool
	scrub    string
}

func newTrainCommand() *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "train --out DIR PATH...",
		Short: "Fit models on your own logs",
		Long: "Fit the technique network on the processes and scripts in logs, and on the rules' samples.\n" +
			"Attacks are what a labels file covers or, with none, what a rule of medium level or above matches.\n" +
			"Use the result with --models DIR.",
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&o.Dir, "out", "", "write the model into `DIR`")
	flags.StringArrayVar(&o.Labels, "labels", nil, "a `FILE` with the columns host, start, end and technique, or time, host and technique (repeatable)")
	flags.StringArrayVar(&f.settings.RulePaths, "rules", nil, "expression or Sigma rules at `PATH`, added to the built-in pack (repeatable)")
	flags.BoolVar(&f.settings.NoBuiltinRules, "no-builtin-rules", false, "leave out the built-in pack and its samples")
	flags.StringVar(&f.scrub, "scrub", "", "hide text that matches `REGEXP` from the model, such as the folder of a test tool")
	flags.Uint64Var(&o.Seed, "seed", 1, "the seed of all random choices")
	flags.BoolVar(&f.baseline, "baseline", false, "fit the baseline on the logs' quiet windows, in place of the technique network")
	registerDecodeFlags(cmd, &o.Source.Options)
	for _, name := range []string{"labels", "scrub", "seed"} {
		cmd.MarkFlagsMutuallyExclusive("baseline", name)
	}
	return cmd
}

func (f *trainFlags) run(cmd *cobra.Command, paths []string) (err error) {
	o := f.options
	if o.Dir == "" {
		return wrongCallf("--out DIR must say where the model goes")
	}
	if f.scrub != "" {
		if o.Scrub, err = regexp.Compile(f.scrub); err != nil {
			return wrongCallf("--scrub: %w", err)
		}
	}
	o.Logs, o.Source.Stdin, o.Log = paths, cmd.InOrStdin(), cmd.ErrOrStderr()
	if f.baseline {
		return train.Baseline(cmd.Context(), o, f.settings)
	}
	loaded, err := load.Rules(f.settings.RulePaths, !f.settings.NoBuiltinRules)
	if err != nil {
		return err
	}
	o.Rules = loaded.Rules
	validation, err := train.Run(cmd.Context(), o)
	if err != nil {
		return err
	}
	return train.WriteReport(cmd.OutOrStdout(), validation)
}
