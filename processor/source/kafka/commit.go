package kafka

import (
	"context"
	"errors"
	"fmt"

	"github.com/twmb/franz-go/pkg/kerr"
	"github.com/twmb/franz-go/pkg/kgo"
	"github.com/twmb/franz-go/pkg/kmsg"

	"github.com/valence-siem/valence/processor/remote"
)

// commit waits out an outage or a rebalance. The group refuses it once this member has been replaced.
func (m *member) commit(ctx context.Context, number int32, offset int64, note string) error {
	return remote.Retry{Service: "Kafka", Address: m.Brokers[0], Log: m.Log}.Do(ctx, func() error {
		switch err := m.commitOnce(ctx, number, offset, note); {
		case err == nil:
			return nil
		case errors.Is(err, kerr.UnknownMemberID) || errors.Is(err, kerr.IllegalGeneration):
			return fmt.Errorf("%w: %w", errOutOfStep, err)
		case errors.Is(err, kerr.OffsetMetadataTooLarge):
			return fmt.Errorf("%w\nhint: set metadata_bytes to the brokers' offset.metadata.max.bytes", err)
		default:
			return mayPass(err)
		}
	})
}

func (m *member) commitOnce(ctx context.Context, number int32, offset int64, note string) (err error) {
	ctx = kgo.PreCommitFnContext(ctx, func(request *kmsg.OffsetCommitRequest) error {
		request.Topics[0].Partitions[0].Metadata = &note
		return nil
	})
	offsets := map[string]map[int32]kgo.EpochOffset{m.Topic: {number: {Epoch: -1, Offset: offset}}}
	m.client.CommitOffsetsSync(ctx, offsets, func(_ *kgo.Client, _ *kmsg.OffsetCommitRequest, reply *kmsg.OffsetCommitResponse, failure error) {
		switch {
		case failure != nil:
			err = failure
		case len(reply.Topics) != 1 || len(reply.Topics[0].Partitions) != 1:
			err = kerr.UnknownMemberID // the client has dropped a partition that is no longer this member's
		default:
			err = kerr.ErrorForCode(reply.Topics[0].Partitions[0].ErrorCode)
		}
	})
	return err
}
