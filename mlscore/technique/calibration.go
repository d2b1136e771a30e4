package technique

// A calibration turns the threat stage's output into a chance (Platt scaling).
type calibration struct{ Slope, Offset float64 }

func (c calibration) chance(logit float64) float32 {
	return float32(sigmoid(c.Slope*logit + c.Offset))
}

// A trial is a network's output for an example that it was not trained on.
type trial struct {
	logit, weight float64
	attack        bool
}

// calibrate fits by Newton's method. A pull towards the identity keeps the fit
// finite where the trials are few or part perfectly.
func calibrate(trials []trial) calibration {
	const steps, pull, damping = 60, 1.0, 0.5
	c := calibration{Slope: 1}
	for range steps {
		bySlope, byOffset := pull*(c.Slope-1), pull*c.Offset
		slopeSlope, slopeOffset, offsetOffset := pull, 0.0, pull
		for _, t := range trials {
			chance := sigmoid(c.Slope*t.logit + c.Offset)
			miss, curve := t.weight*chance, t.weight*chance*(1-chance)
			if t.attack {
				miss -= t.weight
			}
			bySlope += miss * t.logit
			byOffset += miss
			slopeSlope += curve * t.logit * t.logit
			slopeOffset += curve * t.logit
			offsetOffset += curve
		}
		determinant := slopeSlope*offsetOffset - slopeOffset*slopeOffset
		slopeStep := (offsetOffset*bySlope - slopeOffset*byOffset) / determinant
		offsetStep := (slopeSlope*byOffset - slopeOffset*bySlope) / determinant
		stride := damping / max(1, slopeStep, -slopeStep, offsetStep, -offsetStep)
		c.Slope -= stride * slopeStep
		c.Offset -= stride * offsetStep
	}
	return c
}
