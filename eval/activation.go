package eval

import (
	"chordal/eval/value"
)

// An activation is the storage of one call of a closure: its environment, and
// the promises of its arguments. Allocating it is most of what a call costs.
type activation struct {
	env      *value.Env
	promises []value.Promise
}

// activate returns storage for a call with the given number of promises: a recycled activation, or else a new
// one, in a single allocation if it is small.
func (f *function) activate(parent *value.Env, promises int) (a activation) {
	switch last := len(f.freeActivations) - 1; {
	case last >= 0 && promises <= cap(f.freeActivations[last].promises):
		a, f.freeActivations = f.freeActivations[last], f.freeActivations[:last]
	case f.slotCount <= 2 && promises <= 2:
		block := &struct {
			env      value.Env
			slots    [2]value.Slot
			promises [2]value.Promise
		}{}
		a, block.env.Slots = activation{&block.env, block.promises[:]}, block.slots[:f.slotCount]
	case f.slotCount <= 6 && promises <= 3:
		block := &struct {
			env      value.Env
			slots    [6]value.Slot
			promises [3]value.Promise
		}{}
		a, block.env.Slots = activation{&block.env, block.promises[:]}, block.slots[:f.slotCount]
	default:
		a = activation{&value.Env{Slots: make([]value.Slot, f.slotCount)}, make([]value.Promise, promises)}
	}
	a.env.Parent, a.env.Layout, a.promises = parent, f.layout, a.promises[:promises]
	return a
}

// recycle adds the storage of a finished call to the free list. Nothing may refer to it: compiled code marks
// an environment that it retains as Captured, but a built-in can retain a promise without marking it, so no
// built-in may have run during the call.
func (f *function) recycle(a activation) {
	clear(a.env.Slots)
	clear(a.promises)
	a.env.Parent = nil
	f.freeActivations = append(f.freeActivations, a)
}
