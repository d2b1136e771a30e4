package kernel

// AddProduct adds a times b to c, which is not transposed.
func AddProduct(c, a, b Matrix) { addProductPortable(c, a, b) }

// AddRows adds scales[i] times stored row rows[i] of m to sum, for every i:
// the product of a sparse vector and a matrix. It does not allocate.
func AddRows(sum []float32, m Matrix, rows []uint32, scales []float32) {
	addRowsPortable(sum, m, rows, scales)
}

// Adam updates weights and their two moments from gradient.
func Adam(s *AdamStep, weights, mean, square, gradient []float32) {
	adamPortable(s, weights, mean, square, gradient)
}
