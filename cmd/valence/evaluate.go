package main

import (
	"time"

	"github.com/spf13/cobra"
)

func newEvaluateCommand() *cobra.Command {
	var f windowFlags
	o := &f.options
	cmd := &cobra.Command{
		Use:   "evaluate PATH...",
		Short: "Measure models on logs that they did not learn from",
		Long: "Fit the window models on the earlier part of your Windows logs, and measure them on the later part.\n" +
			"It also reports which fields and channels mattered.",
		Example: `  valence evaluate logs/
  valence evaluate --labels detections.csv --layers 1000-50 --format json logs/`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			if !(o.HeldOut >= 0 && o.HeldOut < 1) || o.Gap < 0 {
				return wrongCallf("--held-out must be at least 0 and below 1, and --gap at least 0")
			}
			return f.runWindows(cmd, paths)
		},
	}
	f.registerInput(cmd)
	f.registerModels(cmd)
	flags := cmd.Flags()
	flags.Float64Var(&o.HeldOut, "held-out", 0.3, "the `SHARE` of windows, the latest, to measure on")
	flags.DurationVar(&o.Gap, "gap", 15*time.Minute, "the time between the last training window and the first held-out one")
	flags.BoolVar(&o.WholeNetwork, "whole-network", false, "count all hosts into the same windows")
	flags.StringVar(&o.Dir, "out", "", "also write the measured models into `DIR`")
	cmd.MarkFlagsMutuallyExclusive("out", "whole-network")
	return cmd
}
