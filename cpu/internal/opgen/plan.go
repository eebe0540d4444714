package main

import (
	"fmt"
	"go/ast"
	"strings"
)

// modes lists the ways in which an op of a run reaches an indirect operand, in the order of
// the cpu package's mode constants, each with the method that steps the register.
var modes = []struct{ name, step string }{
	{"at", ""}, {"linear", "step"}, {"indexed", "stepIndexed"}, {"ring", "stepRing"},
}

// plan is what the templates see.
type plan struct {
	Methods      []definition // those with an operand first
	OperandKinds int
	Atoms        []atom // one for each kind of op that a run holds before fusing
	Fusions      []fusion
	Longest      int
	Saturate     string // the code that ops jump out to
}

type definition struct {
	method
	Name, Kind string
	Repeated   string // its statements, for performEach
	UsesLatch  bool
}

// atom is one op in the run loop. Its code leaves o at the op to execute next, or leaves the run.
type atom struct {
	name       string
	Kind, Code string
}

func title(name string) string { return strings.ToUpper(name[:1]) + name[1:] }

func newPlan(s *source) (*plan, error) {
	p := &plan{Longest: 1}
	repeater := inliner{s, map[string]string{"c.ACC": "acc", "c.PREG": "preg", "c.Overflow": "overflowed", "c.Carry": "carry", "c.latch": "latch"}}
	for _, operand := range []bool{true, false} {
		p.OperandKinds = len(p.Methods)
		for _, m := range s.methods {
			if m.Operand == operand {
				repeated := repeater.statements(m.declaration)
				p.Methods = append(p.Methods, definition{m, m.name, "kind" + title(m.name), repeated, strings.Contains(repeated, "latch")})
			}
		}
	}
	p.addAtoms(inliner{s, map[string]string{"c.ACC": "acc", "c.PREG": "preg", "c.saturate()": "goto saturate"}})
	return p, p.addFusions()
}

const advance = "\no = (*op)(unsafe.Add(unsafe.Pointer(o), unsafe.Sizeof(*o)))"

func (p *plan) addAtoms(in inliner) {
	p.Saturate = in.statements(in.functions["c.saturate"]) + advance
	for _, m := range p.Methods {
		code := in.statements(m.declaration) + advance
		switch {
		case m.Guard:
			code = guard(in, m.method) + advance
		case m.Operand:
			code = "m := o.cell\n" + code
		}
		p.Atoms = append(p.Atoms, atom{m.name, m.Kind, code})
	}
	for _, mode := range modes {
		reach := "offset := uint32(" + in.expand(result(in.functions["c.file"]), nil) + "[o.ar]) - o.first\nif offset > o.span {\ngoto fail\n}\nm := (*uint16)(unsafe.Add(unsafe.Pointer(o.cell), 2*uintptr(offset)))\n"
		if mode.step != "" {
			reach += in.statements(in.functions["c."+mode.step]) + "\n"
		}
		for _, m := range p.Methods[:p.OperandKinds] {
			p.Atoms = append(p.Atoms, atom{m.name + "/" + mode.name, m.Kind + title(mode.name), reach + in.statements(m.declaration) + advance})
		}
	}
	p.Atoms = append(p.Atoms,
		atom{"leave", "kindLeave", "goto fail"},
		atom{"device", "kindDevice", callOut("c.visitDevice(o.exit)") + advance},
		atom{"repeat", "kindRepeat", callOut("done := c.performRepeat(o.exit.repeat)") + "\nif !done {\ngoto fail\n}" + advance})
}

func guard(in inliner, m method) string {
	test := result(m.declaration)
	if comparison, ok := test.(*ast.BinaryExpr); ok && m.Targets() {
		return fmt.Sprintf("if target = %s; target != o.k {\ngoto disperse\n}", in.expand(comparison.X, nil))
	}
	return fmt.Sprintf("if (%s) != o.want {\ngoto fail\n}", in.expand(test, nil))
}

// callOut keeps the loop's variables in the CPU during a call. Were any live across it, the
// compiler would store it on every dispatch.
func callOut(call string) string {
	return "c.ACC, c.PREG, c.caller = acc, preg, o\n" + call + "\nacc, preg, o = c.ACC, c.PREG, c.caller"
}
