package main

import (
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/valence-siem/valence/processor/follow"
	"github.com/valence-siem/valence/processor/live"
	"github.com/valence-siem/valence/processor/sink/elastic"
	"github.com/valence-siem/valence/processor/state"
)

type runFlags struct {
	engine   engineFlags
	live     live.Options
	server   elastic.Options
	stateDir string
	follow   []string
	reading  follow.Options
}

func newRunCommand() *cobra.Command {
	var f runFlags
	cmd := &cobra.Command{
		Use:     "run",
		Short:   "Follow logs as they grow, and keep matches and alerts current in an index",
		Example: `  valence run --follow '/var/log/windows/*' --elastic https://localhost:9200 --state /var/lib/valence`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) > 0 {
				return wrongCallf("unexpected argument %q\nhint: quote the pattern after --follow, or the shell expands it", args[0])
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, _ []string) error { return f.run(cmd) },
	}
	f.engine.register(cmd)
	registerDecodeFlags(cmd, &f.reading.Options)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.follow, "follow", nil, "the files, folder or `GLOB` to follow (repeatable)")
	registerElasticFlags(cmd, &f.server, "write to Elasticsearch or OpenSearch at `URL`")
	flags.StringVar(&f.stateDir, "state", "", "keep progress and open alerts in `DIR`")
	flags.DurationVar(&f.live.Lateness, "lateness", live.DefaultLateness, "how far behind its host's other events one may arrive and still join their alert")
	return cmd
}

func (f *runFlags) run(cmd *cobra.Command) (err error) {
	o := f.live
	if len(f.follow) == 0 || f.server.URL == "" || f.stateDir == "" {
		return wrongCallf("run needs --follow, --elastic and --state")
	}
	if o.Lateness < 0 {
		return wrongCallf("--lateness cannot be negative")
	}
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	o.Log = newLogger(cmd)
	if o.Engine, err = f.engine.load(cmd); err != nil {
		return err
	}
	if o.State, err = state.Open(f.stateDir); err != nil {
		return err
	}
	defer o.State.Close()
	f.server.Log, f.server.Reject = o.Log, o.State.Reject
	store, err := openElastic(f.server)
	if err != nil {
		return err
	}
	defer store.Close()
	f.reading.Log = o.Log
	o.Sink, o.Inputs = store, []live.Input{live.Files(f.follow, f.reading)}
	runner, err := live.Open(o)
	if err != nil {
		return err
	}
	defer runner.Close()
	return runner.Run(ctx)
}
