package main

import (
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/valence-siem/valence/mappings"
)

type evaluateFlags struct {
	windows                windowFlags
	values                 valueFlags
	modelNames, valueNames []string
}

func newEvaluateCommand() *cobra.Command {
	var f evaluateFlags
	cmd := &cobra.Command{
		Use:   "evaluate PATH...",
		Short: "Choose a classifier and threshold by what you value, or measure the window models",
		Long: "Compare classifiers on known and unknown threats, and choose one and its threshold by a value tree.\n" +
			"It takes a CSV file with a class column, labelled Zeek logs, conn logs with --ids-alerts, or Windows logs with --classes.\n\n" +
			"On Windows logs without --classes, fit the window models on the earlier part and measure them on the later part.",
		Example: `  valence evaluate conn.log --ids-alerts eve.json --save models/
  valence evaluate sample.csv --class-column class --normal normal --report evaluation.html
  valence evaluate logs/ --classes tactics
  valence evaluate logs/ --labels detections.csv --layers 1000-50 --format json`,
		Args: cobra.MinimumNArgs(1),
		RunE: onFiles(f.run),
	}
	f.windows.registerInput(cmd)
	f.modelNames = append(f.windows.registerModels(cmd), "held-out", "gap", "out")
	flags, o := cmd.Flags(), &f.windows.options
	flags.Float64Var(&o.HeldOut, "held-out", 0.3, "the `SHARE` of windows, the latest, to measure the window models on")
	flags.Var(span(&o.Gap, 15*time.Minute), "gap", "the time between the last training window and the first held-out one")
	flags.BoolVar(&o.WholeNetwork, "whole-network", false, "count all hosts into the same windows")
	flags.StringVar(&o.Dir, "out", "", "also write the measured window models into `DIR`")
	cmd.MarkFlagsMutuallyExclusive("out", "whole-network")
	f.valueNames = f.values.register(cmd)
	return cmd
}

func (f *evaluateFlags) run(cmd *cobra.Command, paths []string) error {
	given := func(names []string) string {
		if i := slices.IndexFunc(names, cmd.Flags().Changed); i >= 0 {
			return names[i]
		}
		return ""
	}
	forWindows := []string{"labels", "rules", "no-builtin-rules", "level", "from", "to", "window", "whole-network"}
	forModels := slices.DeleteFunc(f.modelNames, func(name string) bool { return name == "format" || slices.Contains(forWindows, name) })
	value, window, model := given(f.valueNames), given(forWindows), given(forModels)

	in, o := &f.values.input, &f.windows.options
	in.Paths, in.Source, in.Log = paths, o.Source, cmd.ErrOrStderr()
	in.Source.Stdin = cmd.InOrStdin()
	switch {
	case value != "" && model != "":
		return wrongCallf("--%s is for comparing classifiers and --%s for the window models; give only one", value, model)
	case value != "" && window != "" && f.values.classes == "":
		return wrongCallf("--%s with --%s needs Windows logs and --classes techniques or --classes tactics", window, value)
	case value != "" || window+model == "" && !in.Holds(cmd.Context(), mappings.Windows):
		return f.values.run(cmd, &f.windows)
	case !(o.HeldOut >= 0 && o.HeldOut < 1):
		return wrongCallf("--held-out must be at least 0 and below 1")
	}
	return f.windows.runWindows(cmd, paths)
}
