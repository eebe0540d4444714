package asm

// condition is an .if that is still open.
type condition struct {
	text    string
	line    int32
	hasElse bool
}

// defaultRounds is how often a .loop with no count goes round.
const defaultRounds = 1024

func (a *assembler) beginIf(s *statement) {
	r := a.reader
	r.conditions = append(r.conditions, condition{text: a.at.text, line: a.at.line})
	if truth, _ := a.constant(s.operands); truth == 0 {
		a.skipBranches(true)
	}
}

// otherBranch is an .else or .elseif that ends the branch that was assembled.
func (a *assembler) otherBranch(s *statement) {
	if a.inCondition(s) {
		a.noteBranch(findOperation(s.operation.text).directive.name)
		a.skipBranches(false)
	}
}

func (a *assembler) endIf(s *statement) {
	if r := a.reader; a.inCondition(s) {
		r.conditions = r.conditions[:len(r.conditions)-1]
	}
}

func (a *assembler) inCondition(s *statement) bool {
	if len(a.reader.conditions) == 0 {
		a.errorf(s.operation, "%s has no .if", s.operation.text)
	}
	return len(a.reader.conditions) > 0
}

func (a *assembler) noteBranch(directive string) {
	open := &a.reader.conditions[len(a.reader.conditions)-1]
	if open.hasElse {
		a.errorf(a.wholeLine(), "%s follows the .else of the .if on line %d", directive, open.line)
	}
	open.hasElse = open.hasElse || directive == ".else"
}

// skipBranches passes lines up to the open condition's .endif or, while seeking, its first true branch.
func (a *assembler) skipBranches(seeking bool) {
	r := a.reader
	for depth := 0; r.rest != "" && a.leaving == exitNone; {
		directive := a.passLine()
		if a.listing != nil && !a.listing.hideFalse {
			a.listLine()
		}
		switch {
		case directive == ".if":
			depth++
		case directive == ".endif" && depth > 0:
			depth--
		case directive == ".endif":
			r.conditions = r.conditions[:len(r.conditions)-1]
			if !isBlank(a.at.text[0]) {
				a.defineLabel(a.substituteIn(a.splitForced().label))
			}
			return
		case depth == 0 && (directive == ".else" || directive == ".elseif"):
			a.noteBranch(directive)
			if seeking && (directive == ".else" || a.elseIfHolds()) {
				return
			}
		}
	}
}

func (a *assembler) elseIfHolds() bool {
	truth, _ := a.constant(a.substituteIn(a.splitForced().operands))
	return truth != 0
}

func (a *assembler) loop(s *statement) {
	rounds := int64(defaultRounds)
	if s.operands.text != "" {
		rounds, _ = a.constant(s.operands)
	}
	outer := a.reader
	body, closed := a.takeBlock(".loop", ".endloop")
	if !closed {
		return
	}
	if outer.depth == maxLoopDepth {
		a.abortf(s.operation, "loops are nested more than %d deep", maxLoopDepth)
	}
	round := reader{origin: outer.origin, loops: outer.loops + 1, depth: outer.depth + 1}
	// An error would only repeat itself in each round.
	for errors := a.errors; rounds > 0 && a.leaving == exitNone && a.errors == errors; rounds-- {
		round.rest, round.line = body.text, body.line
		a.read(&round)
		a.spend(lineCost)
	}
	if a.leaving == exitLoop {
		a.leaving = exitNone
	}
}

func (a *assembler) breakLoop(s *statement) {
	if a.reader.loops == 0 {
		a.errorf(s.operation, ".break has no .loop")
		return
	}
	if s.operands.text != "" {
		if truth, _ := a.constant(s.operands); truth == 0 {
			return
		}
	}
	a.leaving = exitLoop
}

// closing makes the handler of .endm or .endloop, which a block holds only for the sake of a label.
func closing(opener string) func(*assembler, *statement) {
	return func(a *assembler, s *statement) {
		if r := a.reader; r.rest != "" || s.label.text == "" || r.loops == 0 && r.origin.macro == nil {
			unopened(opener)(a, s)
		}
	}
}

// unopened makes the handler of a directive that closes a block, and so is met only when none is open.
func unopened(opener string) func(*assembler, *statement) {
	return func(a *assembler, s *statement) { a.errorf(s.operation, "%s has no %s", s.operation.text, opener) }
}
