package main

import (
	"os"

	"github.com/spf13/cobra"
	"go.uber.org/zap"
	"go.uber.org/zap/zapcore"

	"github.com/valence-siem/valence/processor/sink/elastic"
)

func newLogger(cmd *cobra.Command) *zap.Logger {
	config := zap.NewProductionEncoderConfig()
	config.EncodeTime, config.EncodeDuration = zapcore.RFC3339TimeEncoder, zapcore.StringDurationEncoder
	out := zapcore.Lock(zapcore.AddSync(cmd.ErrOrStderr()))
	return zap.New(zapcore.NewCore(zapcore.NewConsoleEncoder(config), out, zap.InfoLevel))
}

func openElastic(o elastic.Options) (*elastic.Sink, error) {
	if err := o.ReadEnvironment(os.Getenv); err != nil {
		return nil, err
	}
	store, err := elastic.New(o)
	if err != nil {
		return nil, wrongCall{err}
	}
	return store, nil
}

func registerElasticFlags(cmd *cobra.Command, o *elastic.Options, usage string) {
	cmd.Flags().StringVar(&o.URL, "elastic", "", usage)
	cmd.Flags().StringVar(&o.IndexPrefix, "index-prefix", "valence", "start the names of indices with `PREFIX`")
}
