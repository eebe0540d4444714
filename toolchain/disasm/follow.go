package disasm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// The table of vectors starts a page of 2K words, and has two words for each.
const (
	vectorPage  = 0x800
	vectorWords = 0x40
	delaySlots  = 2
)

var vectorNames = [vectorWords / 2]string{
	"reset", "int1", "int2", "int3", "tint", "rint", "xint", "trnt", "txnt", "int4", 17: "trap", "nmi",
}

// follower marks as code whatever control flow can reach.
type follower struct {
	*Program
	pending []place
	walked  int // of pending
	wanted  []wantedLabel
	inTable map[place]bool
}

// wantedLabel waits until all flow is known, since a routine's name beats a branch target's.
type wantedLabel struct {
	place
	prefix string
}

// The prefixes of new labels, the most telling first.
var prefixes = []string{"entry", "isr", "sub", "loc", "tab"}

func (p *Program) follow() error {
	f := follower{Program: p, inTable: map[place]bool{}}
	if err := f.followEntries(); err != nil {
		return err
	}
	if err := f.followVectors(); err != nil {
		return err
	}
	if len(f.pending) == 0 {
		return errors.New("there is no vector or entry point to follow: give an entry point")
	}
	for _, prefix := range prefixes {
		for _, wanted := range f.wanted {
			if wanted.prefix == prefix {
				p.labelAt(wanted.place, prefix)
			}
		}
	}
	return nil
}

func (f *follower) walkPending() {
	for ; f.walked < len(f.pending); f.walked++ {
		f.walk(f.pending[f.walked])
	}
}

func (f *follower) followVectors() error {
	for _, s := range f.sections {
		if inPage := int(s.Run % vectorPage); f.linked() && s.RunPage() == 0 && len(s.Data) > 0 && inPage < vectorWords {
			f.addVectors(s, uint16(s.Run)-uint16(inPage))
		}
	}
	for _, table := range f.options.Vectors {
		if !f.addVectors(nil, table) {
			return fmt.Errorf("there are no vectors at 0x%04x", table)
		}
	}
	return nil
}

func (f *follower) followEntries() error {
	defer f.walkPending()
	for _, entry := range f.options.Entries {
		found := false
		for _, s := range f.sections { // every overlay
			if offset, ok := s.offsetOf(entry); ok && s.RunPage() == 0 && (f.linked() || !found) {
				f.reach(place{s, offset}, "entry")
				found = true
			}
		}
		if !found {
			return fmt.Errorf("nothing is loaded at the entry point 0x%04x", entry)
		}
	}
	for i := range f.file.Symbols {
		// Other files may call any of an object's globals.
		if s := &f.file.Symbols[i]; s.Section > 0 && (s.Type.Derivation() == coff.Function || !f.linked() && s.IsGlobal() && s.Section == 1) {
			in := f.sections[s.Section-1]
			if offset, ok := in.offsetOf(uint16(s.Value)); ok {
				f.pending = append(f.pending, place{in, offset})
			}
		}
	}
	if f.linked() {
		if at, ok := f.find(nil, uint16(f.file.Optional.Entry)); ok {
			f.reach(at, "entry")
		}
	}
	return nil
}

// addVectors starts from each slot that holds a branch or a return. The rest are unused, and
// may hold anything; the table ends early where other code runs through it.
func (f *follower) addVectors(in *section, table uint16) (found bool) {
	var before Instruction
	for number, name := range vectorNames {
		at, ok := f.find(in, table+2*uint16(number))
		if !ok {
			continue
		}
		first, _ := at.decode(at.offset)
		second, _ := at.decode(at.offset + 1)
		inDelay := before.isOp(isa.BD)
		before = first
		isVector := first.isOp(isa.B, isa.BD, isa.RETE, isa.RETI) || first.Len() == 1 && second.isOp(isa.RETE, isa.RETI, isa.BACC)
		isCode := slices.ContainsFunc(at.roles[at.offset:min(at.offset+2, len(at.roles))], func(r role) bool { return r != data })
		if !inDelay && (isCode && !isVector || at.roles[at.offset] == secondWord) {
			break
		} else if !isVector {
			continue
		}
		if name != "" && len(at.labels[at.offset]) == 0 {
			at.labels[at.offset] = []*label{f.newLabel("vec_"+name, int32(at.address(at.offset)))}
		}
		f.pending, found = append(f.pending, at), true
		if target, ok := f.operand(at, first); ok && first.Len() == 2 {
			f.wanted = append(f.wanted, wantedLabel{target, prefixes[min(number, 1)]})
		}
		f.walkPending()
	}
	return found
}

func (in Instruction) isOp(ops ...isa.Op) bool {
	return in.Form != nil && slices.Contains(ops, in.Form.Op)
}

func (f *follower) reach(at place, prefix string) {
	f.pending, f.wanted = append(f.pending, at), append(f.wanted, wantedLabel{at, prefix})
}

// operand finds the word that the second word of an instruction points to.
func (f *follower) operand(at place, in Instruction) (place, bool) {
	if f.linked() {
		return f.find(at.section, in.Second)
	}
	r := at.relocations[at.offset+1]
	if r == nil {
		return place{}, false
	}
	_, target := f.target(at.section, r)
	return target, target.section != nil && target.offset < len(target.Data)
}

// walk goes straight on from a place until control leaves for good or meets known code.
func (f *follower) walk(at place) {
	var previous Instruction
	guarded := 0 // words left that an XC may skip
	last := -1   // words left before a delayed branch leaves, or -1
	for last != 0 {
		if at.offset == len(at.Data) && f.linked() {
			if next, ok := f.find(nil, at.address(at.offset)); ok {
				at = next
			}
		}
		in, ok := at.decode(at.offset)
		if !ok || at.roles[at.offset] != data || at.roles[at.offset+in.Len()-1] != data {
			return
		}
		at.markCode(at.offset, in)
		f.branch(at, in, previous)
		switch {
		case last > 0:
			last = max(last-in.Len(), 0)
		case guarded <= 0 && in.leaves() && in.Is(isa.Delayed):
			last = delaySlots
		case guarded <= 0 && in.leaves():
			last = 0
		}
		if guarded -= in.Len(); in.isOp(isa.XC) {
			guarded = in.Form.Operands[0].Value(in.First)
		}
		previous, at.offset = in, at.offset+in.Len()
	}
}

// leaves reports whether control never goes on to the next instruction.
func (in Instruction) leaves() bool {
	if conditions, ok := in.Form.Operand(isa.Conditions); ok && in.First&conditions.Mask() == isa.Unconditional {
		return in.Is(isa.Jumps | isa.Returns)
	}
	return in.Is(isa.Jumps|isa.Returns) && !in.Is(isa.Conditional)
}

// branch notes where else an instruction leads.
func (f *follower) branch(at place, in, previous Instruction) {
	prefix := "loc"
	if in.Is(isa.Calls) {
		prefix = "sub"
	}
	if in.isOp(isa.BACC, isa.BACCD, isa.CALA, isa.CALAD) && previous.Len() == 2 && previous.First == previous.Form.Bits && at.offset >= 2 {
		target, ok := f.operand(place{at.section, at.offset - 2}, previous)
		if ok && previous.isOp(isa.LACCLong) {
			f.reach(target, prefix)
		} else if ok && previous.isOp(isa.ADDLong) {
			f.branchTable(target)
		}
		return
	}
	if in.Len() == 1 {
		return
	}
	switch target, ok := f.operand(at, in); {
	case !ok:
	case in.isOp(isa.RPTB): // control falls out of the block, whose last word this is
		if target.offset++; target.offset < len(target.Data) {
			f.wanted = append(f.wanted, wantedLabel{target, "loc"})
		}
	case in.has(isa.Target):
		f.reach(target, prefix)
	case in.has(isa.Coefficients) || in.has(isa.ProgramAddress):
		f.wanted = append(f.wanted, wantedLabel{target, "tab"})
	}
}

// branchTable follows a row of branches that code indexes through the accumulator.
func (f *follower) branchTable(at place) {
	f.wanted = append(f.wanted, wantedLabel{at, "tab"})
	for ; !f.inTable[at]; at.offset += 2 {
		if in, ok := at.decode(at.offset); !ok || !in.isOp(isa.B) {
			return
		}
		f.pending, f.inTable[at] = append(f.pending, at), true
	}
}
