package rds

import "chordal/eval/value"

// primitiveAttribute holds the item type of a primitive of R that is not a built-in, on its proxy closure.
const primitiveAttribute = "chordal.primitive"

func (d *decoder) readPrimitive(kind int32) value.Value {
	function := d.lookupBuiltin(string(d.readBytes(d.readLength(1))))
	if function.Type() == value.ClosureType {
		return value.With(function, primitiveAttribute, value.Scalar(kind))
	}
	return function
}

// writeBuiltin writes f as a primitive if it is one in R, and otherwise as a proxy closure.
func (e *encoder) writeBuiltin(f value.Builtin) {
	kind, isPrimitive := map[string]int32{"builtin": builtinItem, "special": specialItem}[value.TypeName(f)]
	if isPrimitive && f.QualifiedName() == "base::"+f.Name() {
		e.writePrimitive(kind, f.Name(), f)
		return
	}
	closure := e.newProxyClosure(f.QualifiedName())
	for name, attr := range value.Attrs(f) {
		closure = value.With(closure, name, attr)
	}
	e.writeItem(closure)
}

func (e *encoder) writePrimitive(kind int32, name string, attributeSource value.Value) {
	e.writeFlags(kind, attributeSource)
	e.writeBytes(name)
	e.writeAttributes(attributeSource)
}

func (e *encoder) writeClosure(f *value.Closure) {
	kind, isPrimitive := f.Attr(primitiveAttribute).(*value.Integer)
	name := value.StringAttr(f, builtinAttribute)
	if isPrimitive && kind.Len() == 1 && len(name) == 1 {
		e.writePrimitive(kind.V[0], name[0],
			value.With(value.With(f, primitiveAttribute, value.Null), builtinAttribute, value.Null))
		return
	}
	e.writeFlags(closureItem|tagFlag, f)
	e.writeAttributes(f)
	e.writeEnvironment(f.Env)
	e.writePairlist(f.Params)
	e.writeItem(f.Body)
}
