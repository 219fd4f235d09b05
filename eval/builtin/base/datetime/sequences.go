package datetime

import (
	"math"
	"strconv"
	"strings"
	"time"

	"chordal/eval"
	"chordal/eval/value"
)

var sequenceBuiltins = []eval.Builtin{
	{
		Name: "seq.Date", Aliases: []string{"seq.POSIXt"},
		Params: "from, to, by, length.out = NULL, along.with = NULL, ...", Unsupported: "...", Fn: makeTimeSequence,
		Help:    `Creates dates or times at regular intervals, such as by = "2 weeks" or "month".`,
		Example: `seq(as.Date("2024-01-15"), by = "month", length.out = 3)`,
	},
}

// readStep returns the argument by, either as a number of calendar months or as a step in the unit of
// prototype.
func readStep(c *eval.Call, prototype value.Value) (step value.Value, months int) {
	if !c.Has("by") {
		return value.Num(1), 0
	}
	if c.Arg("by").Type() != value.CharacterType {
		return convertToScale(c, prototype, c.Arg("by")), 0
	}
	count, name := 1, c.String("by")
	if number, remaining, ok := strings.Cut(name, " "); ok {
		count, _ = strconv.Atoi(number)
		name = remaining
	}
	units := []string{"months", "quarters", "years", "secs", "mins", "hours", "days", "weeks"}
	switch i := value.PartialMatch(name, units); {
	case i < 0 || count == 0:
		panic(c.NewArgumentError("by", `a step such as "day", "2 weeks" or "month"`))
	case i < 3:
		return nil, count * [...]int{1, 3, 12}[i]
	default:
		return convertToScale(c, prototype, newDuration(value.Int(count), units[i])), 0
	}
}

func makeTimeSequence(c *eval.Call) value.Value {
	var args []value.Arg
	var prototype value.Value
	for _, endpoint := range []string{"to", "from"} {
		if c.Has(endpoint) {
			prototype = c.Arg(endpoint)
		}
	}
	if prototype == nil || !isDate(prototype) && !isDateTime(prototype) {
		panic(value.Errorf("'from' must be a date or a time"))
	}
	for _, name := range []string{"from", "to", "length.out", "along.with"} {
		if c.HasNonNull(name) {
			args = append(args, value.Named(name, convertToScale(c, prototype, c.Arg(name))))
		}
	}
	step, months := readStep(c, prototype)
	if months != 0 {
		return withTimeClass(value.Of(makeMonthlySequence(c, prototype, months)), prototype)
	}
	if c.Has("by") {
		args = append(args, value.Named("by", step))
	}
	return withTimeClass(value.Coerce(c.InvokeWith("seq", args...), value.DoubleType), prototype)
}

func makeMonthlySequence(c *eval.Call, prototype value.Value, months int) (sequence []float64) {
	zone, toNumber := loadZone(getZoneName(prototype)), toEpochSeconds
	if isDate(prototype) {
		toNumber = toEpochDays
	}
	readEndpoint := func(name string) time.Time {
		seconds := toInstants(withTimeClass(convertToScale(c, prototype, c.Arg(name)), prototype))
		if len(seconds) != 1 || !isRepresentable(seconds[0]) {
			panic(c.NewArgumentError(name, "one date or time"))
		}
		return toTime(seconds[0], zone)
	}
	if c.Has("from") && c.Has("to") {
		from, to := readEndpoint("from"), readEndpoint("to")
		monthCount := 12*(to.Year()-from.Year()) + int(to.Month()-from.Month())
		for i := range value.CheckLength(math.Max(0, float64(monthCount/months+1))) {
			value.Checkpoint(i)
			t := from.AddDate(0, i*months, 0)
			if t.Compare(to)*months <= 0 {
				sequence = append(sequence, toNumber(t))
			}
		}
		return sequence
	}
	n := c.Arg("along.with").Len()
	if !c.HasNonNull("along.with") {
		n = c.Count("length.out")
	}
	anchorParam, firstStep := "from", 0
	if !c.Has("from") {
		anchorParam, firstStep = "to", 1-n
	}
	start := readEndpoint(anchorParam)
	return value.Map(value.Range(n), func(i int) float64 { return toNumber(start.AddDate(0, (firstStep+i)*months, 0)) })
}
