package vm

import "github.com/dop251/goja"

// Invoke calls fn from within a native function, which throws what fn throws.
func (f Func) Invoke(args ...goja.Value) goja.Value {
	result, err := f.call(goja.Undefined(), args...)
	if err != nil {
		panic(err)
	}
	return result
}
