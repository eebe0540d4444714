package debugger

import (
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/loader"
)

// Variable is a named value as it is now: a register, a C variable, a part of one, or the
// result of an expression.
type Variable struct {
	Name     string
	Type     string     // as C spells it, or ""
	Argument bool       // of a C function
	Parts    int        // how many members or elements it has
	Value    expr.Value // of a structure or an array, its address
	Expr     *expr.Expr // its String can be evaluated or assigned to, and its Place watched
}

// Scope returns the meaning of names in one of the Frames.
func (d *Debugger) Scope(frame int) expr.Scope {
	scope := expr.Scope{Image: d.image, Variable: d.convenience}
	if frames := d.Frames(); frame >= 0 && frame < len(frames) {
		scope.Locals, scope.Frame = frames[frame].locals, func() uint16 { return frames[frame].Pointer }
	}
	return scope
}

// scopeAt returns the meaning of names whenever the program is at a site.
func (d *Debugger) scopeAt(site Site) expr.Scope {
	scope := expr.Scope{Image: d.image, Variable: d.convenience}
	if function := d.image.FunctionAt(site.Address, d.memoryWith(site.segment)); function != nil {
		scope.Locals = function.InScope(site.Address)
	}
	return scope
}

func (d *Debugger) convenience(name string) *expr.Value { return d.variables[name] }

// Define sets the convenience variable $name, which lives outside the machine and its history.
func (d *Debugger) Define(name string, value expr.Value) {
	if d.variables[name] == nil {
		d.variables[name] = new(expr.Value)
	}
	*d.variables[name] = value
}

// Undefine forgets a convenience variable.
func (d *Debugger) Undefine(name string) { delete(d.variables, name) }

// Evaluate works out an expression in one of the Frames.
func (d *Debugger) Evaluate(text string, frame int) (Variable, error) {
	e, err := d.Scope(frame).Parse(text)
	if err != nil {
		return Variable{}, err
	}
	return d.variable(e.String(), e)
}

// Assign carries out TARGET=VALUE[,VALUE…] in one of the Frames, and returns the target. A
// target $name that means nothing yet becomes a convenience variable.
func (d *Debugger) Assign(text string, frame int) (Variable, error) {
	scope := d.Scope(frame)
	target, _, _ := strings.Cut(text, "=")
	if name, ok := strings.CutPrefix(strings.TrimSpace(target), "$"); ok && expr.IsName(name) {
		if _, err := scope.Parse(target); err != nil {
			d.Define(name, expr.Value{})
		}
	}
	assignment, err := scope.ParseAssignment(text)
	if err != nil {
		return Variable{}, err
	}
	if _, inMachine, _ := assignment.Target().Place(d.machine); inMachine {
		err = d.Edit(assignment.Apply)
	} else {
		err = assignment.Apply(d.machine)
	}
	if err != nil {
		return Variable{}, err
	}
	return d.variable(assignment.Target().String(), assignment.Target())
}

func (d *Debugger) variable(name string, e *expr.Expr) (Variable, error) {
	value, err := e.Eval(d.machine)
	v := Variable{Name: name, Parts: e.Parts(), Value: value, Expr: e}
	if e.Type() != nil {
		v.Type = e.Type().String()
	}
	return v, err
}

// Locals lists the arguments and then the locals of one of the Frames.
func (d *Debugger) Locals(frame int) []Variable {
	scope := d.Scope(frame)
	return d.cVariables(scope, scope.Locals)
}

// Result returns what the C function of a frame returned, once that frame has been finished.
func (d *Debugger) Result(finished Frame) (Variable, bool) {
	if finished.Function == nil || finished.Via != ViaCall {
		return Variable{}, false
	}
	e := expr.OfResult(finished.Function.Result)
	if e == nil {
		return Variable{}, false
	}
	v, err := d.variable(finished.Function.Name, e)
	return v, err == nil
}

// Globals lists the C variables that are declared outside functions.
func (d *Debugger) Globals() []Variable { return d.cVariables(d.Scope(0), d.image.Globals()) }

func (d *Debugger) cVariables(scope expr.Scope, declared []loader.Variable) []Variable {
	variables := make([]Variable, len(declared))
	for i, variable := range declared {
		variables[i], _ = d.variable(variable.Name, scope.OfVariable(variable))
		variables[i].Argument = variable.Argument
	}
	return variables
}

// Registers lists the registers, or else the status fields.
func (d *Debugger) Registers(fields bool) []Variable {
	var variables []Variable
	for _, register := range board.Registers() {
		if register.IsField() != fields {
			continue
		}
		if e, err := (expr.Scope{}).Parse(register.String()); err == nil {
			v, _ := d.variable(register.String(), e)
			variables = append(variables, v)
		}
	}
	return variables
}

// Parts lists up to count members or elements of a variable, from the first given.
func (d *Debugger) Parts(v Variable, first, count int) []Variable {
	var parts []Variable
	for i := max(first, 0); i < v.Parts && len(parts) < count; i++ {
		part, _ := d.variable(v.Expr.Part(i))
		parts = append(parts, part)
	}
	return parts
}
