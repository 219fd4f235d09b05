package htest

import (
	"chordal/eval/convert"
	"chordal/stats/hypothesis"
)

// newIntervalReport returns the common fields of a test that has an alternative hypothesis and a confidence interval.
func newIntervalReport(
	options hypothesis.TestOptions, result hypothesis.Result, method, dataName string,
) convert.HTest {
	return convert.HTest{
		PValue: result.P, Interval: convert.NewConfidenceInterval(result.Lower, result.Upper, options.ConfidenceLevel),
		Alternative: string(options.Alternative), Method: method, DataName: dataName,
	}
}

func newChiSquaredReport(statisticName string, result hypothesis.Result, method, dataName string) convert.HTest {
	return convert.HTest{
		Statistic: convert.NamedNumber(statisticName, result.Statistic),
		Parameter: convert.NamedNumber("df", result.DF),
		PValue:    result.P, Method: method, DataName: dataName,
	}
}

func appendCorrectionIfUsed(method string, isCorrected bool) string {
	if isCorrected {
		return method + " with continuity correction"
	}
	return method
}

func appendCorrectionStatus(method string, isCorrected bool) string {
	if isCorrected {
		return appendCorrectionIfUsed(method, true)
	}
	return method + " without continuity correction"
}
