// Package kernel is the float32 arithmetic under the networks: AVX2 with FMA
// where the processor has them, and gonum elsewhere. A result depends on its
// operands and on which of the two paths runs, never on the number of cores.
package kernel

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/blas32"
)

// A Matrix is a row-major view of Data. Rows and Cols describe the storage,
// whether or not the view is transposed.
type Matrix struct {
	Data               []float32
	Rows, Cols, Stride int
	transposed         bool
}

// Dense views data as rows of cols values each.
func Dense(data []float32, cols int) Matrix {
	return Matrix{Data: data, Rows: len(data) / cols, Cols: cols, Stride: cols}
}

// T is the transposed view.
func (m Matrix) T() Matrix {
	m.transposed = !m.transposed
	return m
}

// Row returns stored row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// Columns is the view's columns from up to to.
func (m Matrix) Columns(from, to int) Matrix {
	if m.transposed {
		m.Data, m.Rows = m.Data[from*m.Stride:], to-from
	} else {
		m.Data, m.Cols = m.Data[from:], to-from
	}
	return m
}

func (m Matrix) blas() (blas.Transpose, blas32.General) {
	general := blas32.General{Rows: m.Rows, Cols: m.Cols, Stride: m.Stride, Data: m.Data}
	if m.transposed {
		return blas.Trans, general
	}
	return blas.NoTrans, general
}

func addProductPortable(c, a, b Matrix) {
	transposeA, generalA := a.blas()
	transposeB, generalB := b.blas()
	_, generalC := c.blas()
	blas32.Gemm(transposeA, transposeB, 1, generalA, generalB, 1, generalC)
}

func addRowsPortable(sum []float32, m Matrix, rows []uint32, scales []float32) {
	for i, row := range rows {
		blas32.Implementation().Saxpy(len(sum), scales[i], m.Row(int(row)), 1, sum, 1)
	}
}

// AdamStep holds the constants of one step of the Adam optimiser. The
// generated assembly reads the fields by position.
type AdamStep struct {
	MeanKeep, MeanGain     float32
	SquareKeep, SquareGain float32
	Rate, Epsilon          float32
	WeightKeep             float32 // 1 less the decoupled weight decay
	Floor                  float32 // added to both moments, since subnormal numbers are slow
}

func adamPortable(s *AdamStep, weights, mean, square, gradient []float32) {
	for i, g := range gradient {
		mean[i] = s.MeanKeep*mean[i] + s.MeanGain*g + s.Floor
		square[i] = s.SquareKeep*square[i] + s.SquareGain*g*g + s.Floor
		root := float32(math.Sqrt(float64(square[i])))
		weights[i] = s.WeightKeep*weights[i] - s.Rate*mean[i]/(root+s.Epsilon)
	}
}
