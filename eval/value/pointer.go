package value

// An ExternalPointer is an external pointer or a weak reference from a file that R saved. It has no address,
// which is invalid outside the process that saved it, and exists so that it can be saved again. Like an
// environment, it is never copied.
type ExternalPointer struct {
	Header
	Protected, Tag  Value // Null for a weak reference
	IsWeakReference bool
}

// Type implements Value.
func (p *ExternalPointer) Type() Type {
	if p.IsWeakReference {
		return WeakReferenceType
	}
	return ExternalPointerType
}

// Len implements Value.
func (*ExternalPointer) Len() int { return 1 }

// ShallowCopy implements Value.
func (p *ExternalPointer) ShallowCopy() Value { return p }
