package args

import (
	"chordal/eval"
	"chordal/eval/value"
	"chordal/stats/rng"
)

// seedVariable synchronizes .Random.seed with the generator. The variable holds a promise of the state, so a
// draw has no overhead until a script reads or replaces the variable.
type seedVariable struct {
	generator *rng.Generator
	interp    *eval.Interp
	slotIndex int
	promise   *value.Promise
}

// The first element of .Random.seed encodes the generator, normal and sample kinds.
const roundingKinds, rejectionKinds = 403, 10403

// Generator returns the session's generator, in the state that .Random.seed holds.
func Generator(in *eval.Interp) *rng.Generator {
	v := in.State[seedVariable]()
	if v.generator == nil {
		v.generator, v.interp = &rng.Generator{}, in
		v.slotIndex = in.Global.Layout.Add(".Random.seed")
	}
	v.sync()
	return v.generator
}

func (v *seedVariable) sync() {
	if v.promise != nil && v.slotIndex < len(v.interp.Global.Slots) &&
		v.interp.Global.Slots[v.slotIndex].Ref == value.Value(v.promise) && !v.promise.IsForced() {
		return
	}
	savedState := v.interp.Global.GetOr(".Random.seed", value.Null)
	v.promise = v.interp.Delay(value.Null, v.interp.Global, v.encodeState)
	v.interp.Global.Set(".Random.seed", v.promise)
	if savedState == value.Null {
		return
	}
	words, ok := savedState.(*value.Integer)
	if !ok || words.Len() == 0 || words.V[0] != roundingKinds && words.V[0] != rejectionKinds {
		panic(value.Errorf("'.Random.seed' is not the state of the Mersenne-Twister generator"))
	}
	value.Check(v.generator.SetState(value.Map(words.V[1:], func(word int32) uint32 { return uint32(word) })))
	v.generator.UsesRounding = words.V[0] == roundingKinds
}

func (v *seedVariable) encodeState() value.Value {
	v.generator.BeforeDraw = v.sync // R code may read the variable between a built-in's draws
	words := []int32{rejectionKinds}
	if v.generator.UsesRounding {
		words[0] = roundingKinds
	}
	return value.Of(append(words, value.Map(v.generator.State(), func(word uint32) int32 { return int32(word) })...))
}
