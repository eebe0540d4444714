package asm

import (
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// shape is what an operand's first character says about it.
type shape uint8

const (
	unmarked shape = iota
	immediate
	indirect
)

// binding is the operands of a statement, matched to those of a pattern.
type binding struct {
	given    [3]*operand // for each of the pattern's; nil if left out
	rest     []operand   // conditions, the next ARP and any surplus
	indirect bool        // so a next ARP may follow
	matched  int         // how many of the pattern's operands fitted
}

// highShift is the shift that has forms of its own.
const highShift = 16

// maxReadings is how often wrong guesses may have the source read again before guessing stops.
const maxReadings = 4

func (a *assembler) instruction(m *mnemonic, s *statement) {
	a.instructions = true
	if m.gone != "" {
		a.errorf(s.operation, "%s is a C2x instruction with no C5x equivalent; %s", m.name, m.gone)
		return
	}
	a.operands = a.operands[:0]
	for _, text := range a.list(s.operands) {
		o := operand{span: text}
		if strings.HasPrefix(text.text, "#") {
			o.span, o.shape = text.from(1).trim(), immediate
		} else if strings.HasPrefix(text.text, "*") {
			o.shape = indirect
		}
		a.operands = append(a.operands, o)
	}
	var best binding
	closest := &m.patterns[0]
	for i := range m.patterns {
		p := &m.patterns[i]
		b := binding{rest: a.operands}
		if a.bind(m, p, &b) {
			if p.onlyC5x && a.Target != C5x {
				a.errorf(a.wholeLine().from(s.operation.at-a.wholeLine().at), "the C2xx lacks this instruction of the C5x")
			}
			a.encode(m, p, &b)
			return
		}
		if i == 0 || b.matched >= best.matched {
			best, closest = b, p
		}
	}
	a.mismatch(m, closest.operands[best.matched], best.rest, s)
}

// bind matches the operands in b.rest to a pattern.
func (a *assembler) bind(m *mnemonic, p *pattern, b *binding) bool {
	for i, wanted := range p.operands {
		b.matched = i
		var o *operand
		if len(b.rest) > 0 {
			o = &b.rest[0]
		}
		switch {
		case wanted.Kind == isa.Conditions:
			return o != nil
		case wanted.Kind == isa.Indirect:
			b.indirect = true
			if o == nil || o.shape != indirect {
				continue
			}
		case wanted.Kind == isa.Shift && (o == nil || b.indirect && a.isRegister(o)):
			continue
		case o == nil || !a.accepts(m, p, wanted, b):
			return false
		}
		b.indirect = b.indirect || o.shape == indirect
		b.given[i], b.rest = o, b.rest[1:]
	}
	return true
}

func (a *assembler) isRegister(o *operand) bool {
	_, named := a.registerNamed(o.text)
	return named && o.shape == unmarked
}

// accepts reports whether the next of b.rest can be the wanted operand.
func (a *assembler) accepts(m *mnemonic, p *pattern, wanted isa.Operand, b *binding) bool {
	o := &b.rest[0]
	switch wanted.Kind {
	case isa.Memory:
		return o.shape != immediate
	case isa.Literal:
		return a.isLiteral(wanted.Text, o, b)
	case isa.Immediate, isa.SignedImmediate, isa.LongImmediate, isa.DataAddress, isa.ProgramAddress:
		if o.shape == indirect || o.shape == unmarked && !m.bare && !optionalHash(p.form.Op) {
			return false
		}
		return !p.short || len(b.rest) == 1 && a.staysShort(m, p, o, slotOf(cutToFit, wanted))
	case isa.Number, isa.Count, isa.Port:
		return (o.shape == unmarked || o.shape == immediate && p.form.Op != isa.BSAR) && (!b.indirect || !a.isRegister(o))
	case isa.Shift:
		return o.shape != indirect && !a.isRegister(o)
	case isa.Register:
		return o.shape == unmarked || o.shape == immediate && len(p.operands) == 1
	}
	return o.shape != indirect
}

// optionalHash tells the forms whose address could be nothing but an immediate.
func optionalHash(op isa.Op) bool { return op == isa.LMMR || op == isa.SMMR }

func (a *assembler) isLiteral(text string, o *operand, b *binding) bool {
	switch {
	case o.shape == indirect:
		return false
	case text == "16":
		if o.text == "" || a.isRegister(o) {
			return false
		}
		if a.valueOf(o).state == pending {
			return a.guess(o)
		}
		return o.value == value{n: highShift}
	case text[0] == '#':
		return (o.shape == immediate || len(b.rest) > 1) && a.valueOf(o) == value{n: int64(text[1] - '0')}
	}
	return o.shape == unmarked && strings.EqualFold(o.text, text)
}

// staysShort decides between the one-word and the two-word form of an immediate.
func (a *assembler) staysShort(m *mnemonic, p *pattern, o *operand, short slot) bool {
	v := a.valueOf(o)
	prefersShort := m.bare || p.form.Op == isa.LACLShort || a.Target == C2xx && p.form.Op == isa.RPTShort
	if v.state != pending {
		return v.state == faulty || short.holds(v.n) && (v.base == nil || prefersShort)
	}
	return prefersShort && !a.guess(o) && o.guess > 0
}

// guess bets that an operand which names a later symbol will fit its usual field, unless an earlier
// reading has lost that bet.
func (a *assembler) guess(o *operand) (lost bool) {
	a.guesses++
	if lost = a.tooLong[a.guesses]; !lost && a.readings < maxReadings {
		o.guess = int32(a.guesses)
	}
	return lost
}

func (a *assembler) mismatch(m *mnemonic, wanted isa.Operand, rest []operand, s *statement) {
	if slices.ContainsFunc(a.operands, func(o operand) bool { return o.evaluated && o.value.state == faulty }) {
		return
	}
	where, message := s.operands.end(), m.name+" lacks an operand: "+describe(wanted)
	if len(rest) > 0 {
		where, message = rest[0].span, m.name+" needs "+describe(wanted)+" here"
	}
	if wanted.Kind == isa.Shift && a.isRegister(&rest[0]) {
		message = "only an indirect operand can be followed by a next ARP"
	}
	a.report(diag.Error, where, message+"; write "+m.usage())
}

func describe(o isa.Operand) string {
	switch o.Kind {
	case isa.Memory:
		return "a direct or indirect address"
	case isa.Register:
		return "one of AR0 to AR7"
	case isa.Conditions:
		return "a condition"
	case isa.Port:
		return "a port address"
	case isa.Target, isa.Coefficients:
		return "a program address"
	case isa.Shift, isa.Number, isa.Count:
		return "a number without #"
	case isa.Literal:
		return "one of its fixed operands"
	}
	return "an immediate, which starts with #"
}

func (a *assembler) encode(m *mnemonic, p *pattern, b *binding) {
	nop := isa.NOP.Form().Bits
	stepped := -1 // the word that takes the indirect operand, if it is not the instruction's own
	if m.viaMAR && (len(b.rest) > 0 || b.given[1] != nil && b.given[1].text != "*") {
		stepped = a.emit(isa.MAR.Form().Bits)
	}
	first := a.emit(p.bits)
	if stepped < 0 {
		stepped = first
	}
	for i, wanted := range p.operands {
		switch o := b.given[i]; {
		case wanted.InSecondWord():
			a.store(o, a.emit(0), slot{rule: wholeWord})
		case wanted.Kind == isa.Conditions:
			bits := a.conditions(b.rest)
			a.current.words[first] |= bits
			b.rest = nil
		case wanted.Kind == isa.Indirect && m.viaMAR && stepped == first:
		case wanted.Kind == isa.Indirect && o == nil:
			a.current.words[stepped] |= defaultStep(p.form.Op).Bits()
		case o == nil || wanted.Kind == isa.Literal || wanted.Kind == isa.Shift && o.text == "":
		case o.shape == indirect:
			a.current.words[stepped] |= a.step(o).Bits()
		case wanted.Kind == isa.Register:
			a.storeRegister(o, first, wanted)
		default:
			a.store(o, first, slotOf(ruleOf(p.form.Op, wanted), wanted))
		}
	}
	if b.indirect && len(b.rest) > 0 && b.rest[0].text != "" {
		a.current.words[stepped] |= isa.NextARPBit
		a.storeRegister(&b.rest[0], stepped, isa.Operand{Kind: isa.Register, Width: 3})
		b.rest = b.rest[1:]
	}
	if len(b.rest) > 0 {
		a.surplus(b.rest[0].span)
	}
	if p.form.Op == isa.LACCLong && m.name == "LACL" {
		a.warnf(b.given[0].span, "LACL takes 0 to 255, so this is assembled as the two-word LACC, which extends the sign under SXM")
	}
	if p.form.Op == isa.NORM && a.Port {
		a.fill(2, nop) // the C5x steps NORM's register two words later than the C2x does
	}
}

func ruleOf(op isa.Op, o isa.Operand) rule {
	switch {
	case o.Kind == isa.Memory:
		return direct
	case op == isa.LDPShort:
		return page
	case o.Kind == isa.Number || o.Kind == isa.Count || op == isa.SACL || op == isa.SACH:
		return mustFit
	}
	return cutToFit
}

func defaultStep(op isa.Op) isa.Step {
	switch op {
	case isa.BANZ, isa.BANZD:
		return isa.StepDown
	case isa.NORM:
		return isa.StepUp
	}
	return isa.StepNone
}

func (a *assembler) step(o *operand) isa.Step {
	text := o.text
	if len(text) > 2 {
		text = strings.ToUpper(strings.ReplaceAll(strings.ReplaceAll(text, " ", ""), "\t", ""))
	}
	for step := range isa.StepUpReversed + 1 {
		if step != isa.StepReserved && text == step.String() {
			return step
		}
	}
	a.errorf(o.span, "%s is not one of * *+ *- *0+ *0- *BR0+ *BR0-", o.text)
	return isa.StepNone
}

func (a *assembler) storeRegister(o *operand, offset int, field isa.Operand) {
	if number, named := a.registerNamed(o.text); named {
		a.current.words[offset] |= field.Encode(number)
	} else if len(o.text) == 3 && strings.EqualFold(o.text[:2], "AR") && isDigit(o.text[2]) || o.shape == indirect {
		a.errorf(o.span, "expected one of AR0 to AR7, found %s", o.text)
	} else {
		a.store(o, offset, slotOf(mustFit, field))
	}
}

func (a *assembler) conditions(operands []operand) uint16 {
	bits, groups := uint16(isa.Unconditional), uint16(0)
	names := isa.ConditionNames()
	for _, o := range operands {
		i := slices.IndexFunc(names, func(c isa.Condition) bool { return strings.EqualFold(c.Name, o.text) })
		switch {
		case strings.EqualFold(o.text, "UNC"):
		case i < 0 || o.shape != unmarked:
			a.errorf(o.span, "expected a condition: EQ NEQ LT LEQ GT GEQ, C NC, OV NOV, TC NTC BIO, or UNC")
		case groups&names[i].Group != 0 && withCondition(bits, names[i]) != bits:
			a.errorf(o.span, "%s cannot be tested together with an earlier condition of its kind", names[i].Name)
		default:
			bits, groups = withCondition(bits, names[i]), groups|names[i].Group
		}
	}
	return bits
}
