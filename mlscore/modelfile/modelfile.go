// Package modelfile is the envelope of every stored model. Encode names the
// kind and version, compresses the content and seals it with a checksum; Decode
// refuses whatever is not exactly such a file.
//
// The layout is the line "valence-model KIND VERSION\n", the content as CBOR in
// one zstd frame, and the big-endian CRC-32 of all that.
package modelfile

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"

	"github.com/fxamacker/cbor/v2"
	"github.com/klauspost/compress/zstd"
)

// MaxBytes bounds a model's content before compression.
const MaxBytes = 1 << 30

const (
	magic  = "valence-model "
	header = magic + "%s %d\n"
)

// The reasons for which Decode refuses a file.
var (
	ErrNotModel = errors.New("not a Valence model file")
	ErrDamaged  = errors.New("the model file is damaged")
	ErrFormat   = errors.New("the model file has another format")
)

// A Format names what a file holds. Raise Version whenever the content, or the
// features that the model was fitted on, change meaning.
type Format struct {
	Kind    string // one word
	Version int
}

// Encode stores content's exported fields. Equal content gives equal bytes.
func Encode[T any](f Format, content T) ([]byte, error) {
	mode, err := cbor.CoreDetEncOptions().EncMode()
	if err != nil {
		return nil, err
	}
	plain, err := mode.Marshal(content)
	if err != nil {
		return nil, fmt.Errorf("encoding a %s model: %w", f.Kind, err)
	}
	if len(plain) > MaxBytes {
		return nil, fmt.Errorf("the %s model takes %d bytes, over the limit of %d", f.Kind, len(plain), MaxBytes)
	}
	compressor, err := zstd.NewWriter(nil, zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false))
	if err != nil {
		return nil, err
	}
	return seal(compressor.EncodeAll(plain, fmt.Appendf(nil, header, f.Kind, f.Version))), nil
}

func seal(body []byte) []byte { return binary.BigEndian.AppendUint32(body, crc32.ChecksumIEEE(body)) }

// Decode reads what Encode wrote. The caller adds the file's name to an error.
func Decode[T any](f Format, file []byte) (content T, err error) {
	compressed, err := f.open(file)
	if err != nil {
		return content, err
	}
	if err := unpack(compressed, &content); err != nil {
		return content, fmt.Errorf("%w: %w; copy it again or train a new one", ErrDamaged, err)
	}
	return content, nil
}

func (f Format) open(file []byte) ([]byte, error) {
	if !bytes.HasPrefix(file, []byte(magic)) {
		return nil, fmt.Errorf("%w: make one with `valence train`", ErrNotModel)
	}
	body, sum := file[:len(file)-crc32.Size], file[len(file)-crc32.Size:]
	if crc32.ChecksumIEEE(body) != binary.BigEndian.Uint32(sum) {
		return nil, fmt.Errorf("%w: its checksum does not match; copy it again or train a new one", ErrDamaged)
	}
	compressed, ok := bytes.CutPrefix(body, fmt.Appendf(nil, header, f.Kind, f.Version))
	if !ok {
		line, _, _ := bytes.Cut(bytes.TrimPrefix(body, []byte(magic)), []byte("\n"))
		return nil, fmt.Errorf("%w: it holds %.40q where this program reads \"%s %d\"; train it again", ErrFormat, line, f.Kind, f.Version)
	}
	return compressed, nil
}

func unpack[T any](compressed []byte, content *T) error {
	decompressor, err := zstd.NewReader(nil, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxMemory(MaxBytes))
	if err != nil {
		return err
	}
	defer decompressor.Close()
	plain, err := decompressor.DecodeAll(compressed, nil)
	if err != nil {
		return err
	}
	const maxItems = 1 << 24
	mode, err := cbor.DecOptions{MaxArrayElements: maxItems, MaxMapPairs: maxItems}.DecMode()
	if err != nil {
		return err
	}
	return mode.Unmarshal(plain, content)
}
