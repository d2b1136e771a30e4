package main

import (
	"regexp"

	"github.com/spf13/cobra"

	"github.com/valence-siem/valence/processor/train"
	"github.com/valence-siem/valence/rules/load"
)

type trainFlags struct {
	options        train.Options
	rulePaths      []string
	noBuiltinRules bool
	scrub          string
}

func newTrainCommand() *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "train --out DIR PATH...",
		Short: "Fit the technique network on your own logs",
		Long: "Fit the technique network on the processes and scripts in logs, and on the rules' samples.\n" +
			"Attacks are what a labels file covers or, with none, what a rule of medium level or above matches.\n" +
			"Use the result with --models DIR.",
		Args: cobra.MinimumNArgs(1),
		RunE: f.run,
	}
	flags, o := cmd.Flags(), &f.options
	flags.StringVar(&o.Dir, "out", "", "write the model into `DIR`")
	flags.StringArrayVar(&o.Labels, "labels", nil, "a `FILE` with the columns host, start, end and technique, or time, host and technique (repeatable)")
	flags.StringArrayVar(&f.rulePaths, "rules", nil, "expression or Sigma rules at `PATH`, added to the built-in pack (repeatable)")
	flags.BoolVar(&f.noBuiltinRules, "no-builtin-rules", false, "leave out the built-in pack and its samples")
	flags.StringVar(&f.scrub, "scrub", "", "hide text that matches `REGEXP` from the model, such as the folder of a test tool")
	flags.Uint64Var(&o.Seed, "seed", 1, "the seed of all random choices")
	registerDecodeFlags(cmd, &o.Source.Options)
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
	loaded, err := load.Rules(f.rulePaths, !f.noBuiltinRules)
	if err != nil {
		return err
	}
	o.Logs, o.Rules, o.Source.Stdin, o.Log = paths, loaded.Rules, cmd.InOrStdin(), cmd.ErrOrStderr()
	validation, err := train.Run(cmd.Context(), o)
	if err != nil {
		return err
	}
	return train.WriteReport(cmd.OutOrStdout(), validation)
}
