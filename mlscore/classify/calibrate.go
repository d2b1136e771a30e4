package classify

import "math"

// calibrate fits the log-odds of a threat as a straight line in the rows'
// margins. Platt's softened targets keep it finite where the classes separate.
func calibrate(s *sample, margins []float64) (slope, intercept float64) {
	const maxSteps, ridge = 30, 1e-3
	high, low := tally{s.classes.sum, s.classes.sum}.smoothedShare(), tally{0, s.classes.rest()}.smoothedShare()
	intercept = math.Log((s.classes.sum + 1) / (s.classes.rest() + 1))
	for range maxSteps {
		var bySlope, byIntercept tally
		cross := 0.0
		for i, margin := range margins {
			chance := logistic(slope*margin + intercept)
			residual, curvature := low+(high-low)*s.target(s.rows[i])-chance, chance*(1-chance)
			bySlope = bySlope.plus(tally{residual * margin, curvature * margin * margin})
			byIntercept = byIntercept.plus(tally{residual, curvature})
			cross += curvature * margin
		}
		bySlope.weight, byIntercept.weight = bySlope.weight+ridge, byIntercept.weight+ridge
		determinant := bySlope.weight*byIntercept.weight - cross*cross
		slopeStep := (bySlope.sum*byIntercept.weight - byIntercept.sum*cross) / determinant
		interceptStep := (byIntercept.sum*bySlope.weight - bySlope.sum*cross) / determinant
		// A full Newton step overshoots when one class is rare.
		length := max(math.Abs(slopeStep), math.Abs(interceptStep))
		slope, intercept = slope+slopeStep/max(1, length), intercept+interceptStep/max(1, length)
		if length < 1e-4 {
			break
		}
	}
	return slope, intercept
}
