package nn

import (
	"errors"
	"fmt"
	"math"

	"github.com/fxamacker/cbor/v2"
)

// stored keeps each byte of the weights in its own plane, which compresses well.
type stored struct {
	Shape  Shape
	Planes [4][]byte
}

// MarshalBinary stores the network exactly. Package modelfile adds the version
// and checksum.
func (n *Network) MarshalBinary() ([]byte, error) {
	s := stored{Shape: n.shape}
	for p := range s.Planes {
		s.Planes[p] = make([]byte, len(n.params))
		for i, weight := range n.params {
			s.Planes[p][i] = byte(math.Float32bits(weight) >> (8 * p))
		}
	}
	return cbor.Marshal(s)
}

// UnmarshalBinary accepts only a network that is safe to run.
func (n *Network) UnmarshalBinary(data []byte) error {
	var s stored
	if err := cbor.Unmarshal(data, &s); err != nil {
		return fmt.Errorf("reading a network: %w", err)
	}
	layers, err := s.Shape.layers()
	if err != nil {
		return err
	}
	size := layers[len(layers)-1].end()
	for _, plane := range s.Planes {
		if len(plane) != size {
			return fmt.Errorf("the network has %d weights where its shape needs %d", len(plane), size)
		}
	}
	const exponent = 0x7f800000
	params := make([]float32, size)
	for i := range params {
		bits := uint32(s.Planes[0][i]) | uint32(s.Planes[1][i])<<8 | uint32(s.Planes[2][i])<<16 | uint32(s.Planes[3][i])<<24
		if bits&exponent == exponent {
			return errors.New("the network has a weight that is not a finite number")
		}
		params[i] = math.Float32frombits(bits)
	}
	*n = Network{shape: s.Shape, layers: layers, params: params}
	return nil
}
