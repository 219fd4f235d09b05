package value

// Ownership lets `x[i] <- v` write in place although values are immutable.
//
// Every value is initially shared. Replacing elements of a variable copies its value once and marks the copy
// owned: reachable only from that variable, possibly through owned lists. Later replacements write to it
// directly. Any read of the variable that might retain the value releases it, which makes it permanently
// shared. A read with a bounded lifetime (x[i], length(x), an argument of a closure whose frame does not
// outlive the call) borrows it instead, so that `x[i] <- f(x)` in a loop does not copy either.

// IsOwned reports whether the value may be changed in place.
func (h *Header) IsOwned() bool { return h.owned && h.borrowCount == 0 }

// IsOwned reports whether v may be changed in place.
func IsOwned(v Value) bool { return v.header().IsOwned() }

// MarkOwned marks v as owned. v must be the result of an Assign function, with no other references.
func MarkOwned(v Value) {
	if _, ok := v.(Vector); ok && v != Null {
		v.header().owned = true
	}
}

// Release marks v, and recursively the elements that it owns, as shared.
func Release(v Value) {
	h := v.header()
	if !h.owned {
		return
	}
	h.owned = false
	if list, ok := v.(*List); ok {
		for _, element := range list.V {
			Release(element)
		}
	}
}

// Borrow protects v from mutation, and reports whether the caller must call EndBorrow. A borrow that never
// ends, as after an error, only costs one more copy.
func Borrow(v Value) bool {
	h := v.header()
	if h.owned {
		h.borrowCount++
	}
	return h.owned
}

// EndBorrow ends a borrow of v. If the borrower released v, it remains shared.
func EndBorrow(v Value) { v.header().borrowCount-- }
