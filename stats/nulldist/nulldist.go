// Package nulldist computes p-values that keep their level where the chi-squared approximation does not: in sparse
// tables, and for normal data with few cases. It derives the null distribution of a statistic, and keeps the
// chi-squared p-value if the true level of the chi-squared test at NominalLevel is at most MaxLevel. Every
// simulation has a fixed seed and its own generator.
package nulldist

import (
	"math"

	"chordal/stats/dist"
)

// The chi-squared p-value is kept if its test at NominalLevel has a true level of at most MaxLevel.
const NominalLevel, MaxLevel = 0.05, 0.10

// A Method is the source of a p-value.
type Method uint8

// The sources of a p-value.
const (
	Asymptotic Method = iota // the chi-squared distribution, or the normal for a signed statistic
	Exact                    // the exact null distribution
	Simulated                // a sample from the null distribution
	Moments                  // a scaled and shifted chi-squared distribution with the null's first three cumulants
)

// String returns the name of m in printed results.
func (m Method) String() string { return [...]string{"CHISQ", "EXACT", "SIMULATED", "MOMENTS"}[m] }

// Source returns a noun phrase for the distribution that m uses.
func (m Method) Source() string {
	return [...]string{
		"the chi-squared distribution", "the exact null distribution", "the simulated null distribution",
		"the moments of the null distribution",
	}[m]
}

// A PValue is a p-value with its source.
type PValue struct {
	Log    float64 // the logarithm, which still ranks p-values that underflow
	Method Method
	// AsymptoticLevel is the true level of the chi-squared test at NominalLevel. It is 0 if Method is Asymptotic.
	AsymptoticLevel float64
}

// P returns the p-value.
func (p PValue) P() float64 { return math.Exp(p.Log) }

// A Distribution is the null distribution of a statistic.
type Distribution interface {
	// LogUpper returns the logarithm of the probability of x or more.
	LogUpper(x float64) float64
	// Method returns the source of the distribution.
	Method() Method
}

// ChiSquaredPValue returns the asymptotic p-value of statistic, which is 1 if df is 0 or infinite.
func ChiSquaredPValue(statistic, df float64) PValue {
	if df <= 0 || math.IsInf(df, 1) {
		return PValue{}
	}
	return PValue{Log: dist.ChiSquared{DF: df}.Prob(statistic, dist.LogUpper)}
}

// CriticalValue returns the statistic above which the chi-squared test on df rejects at NominalLevel.
func CriticalValue(df float64) float64 {
	return dist.ChiSquared{DF: df}.Quantile(NominalLevel, dist.Upper)
}

// Calibrate returns the chi-squared p-value of statistic on df if null is nil or that test keeps its level under
// null, and otherwise the upper tail of null.
func Calibrate(statistic, df float64, null Distribution) PValue {
	if null != nil && df > 0 && !math.IsInf(df, 1) && !math.IsNaN(statistic) {
		level := math.Exp(null.LogUpper(CriticalValue(df)))
		if level > MaxLevel {
			return PValue{min(0, null.LogUpper(statistic)), null.Method(), level}
		}
	}
	return ChiSquaredPValue(statistic, df)
}

// computeTieTolerance returns the distance within which another value of a statistic is a tie with x.
func computeTieTolerance(x float64) float64 { return 1e-7 * (1 + math.Abs(x)) }

// Cumulants holds the first three cumulants of a statistic. As a Distribution it is the scaled and shifted
// chi-squared distribution that has them (Pearson 1959), or the normal if Third is not positive.
type Cumulants struct{ Mean, Variance, Third float64 }

// AddScaled returns c plus factor times other. With factor 1, those are the cumulants of a sum of independent terms.
func (c Cumulants) AddScaled(factor float64, other Cumulants) Cumulants {
	return Cumulants{c.Mean + factor*other.Mean, c.Variance + factor*other.Variance, c.Third + factor*other.Third}
}

// Scale returns the cumulants of factor times the statistic.
func (c Cumulants) Scale(factor float64) Cumulants {
	return Cumulants{factor * c.Mean, factor * factor * c.Variance, factor * factor * factor * c.Third}
}

func (c Cumulants) computeSkewness() float64 { return c.Third / (c.Variance * math.Sqrt(c.Variance)) }

// Method implements Distribution.
func (c Cumulants) Method() Method { return Moments }

// LogUpper implements Distribution.
func (c Cumulants) LogUpper(x float64) float64 {
	const minSkewness, minVariance = 1e-3, 1e-12
	z := (x - computeTieTolerance(x) - c.Mean) / math.Sqrt(max(c.Variance, minVariance))
	if math.IsInf(x, 1) {
		return math.Inf(-1)
	}
	if c.Variance < minVariance || c.computeSkewness() < minSkewness {
		return dist.Normal{SD: 1}.Prob(z, dist.LogUpper)
	}
	df := 8 / (c.computeSkewness() * c.computeSkewness())
	return dist.ChiSquared{DF: df}.Prob(df+z*math.Sqrt(2*df), dist.LogUpper)
}
