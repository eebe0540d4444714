package asm

import (
	"fmt"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Addresses of the registers that a store reaches late (SPRU056D table 7-10).
const (
	addressTREG1 = 0x0D
	addressTREG2 = 0x0E
	addressAR0   = 0x10
	addressAR7   = 0x17
	addressINDX  = 0x18
	addressARCR  = 0x19
	addressCBCR  = 0x1E
	addressBMAR  = 0x1F
)

// unknownARP stands for the current register where control may come from elsewhere.
const unknownARP = -1

// issued is an instruction of straight-line code.
type issued struct {
	*record
	form     *isa.Form
	word     uint16
	indirect bool
	arp      int // as it executes
	stores   int // the address of the register that it writes, or 0
}

// checkPipeline is -w: it warns where neighbouring instructions do not do what they seem to.
func (a *assembler) checkPipeline() {
	for _, in := range a.sections {
		run := in.instructions()
		for i := range run {
			writer := &run[i]
			for j := i + 1; j < len(run) && j <= i+2; j++ {
				gap := run[j].at.offset - writer.at.offset - writer.words
				if gap > 1 || gap == 1 && j == i+1 || run[j-1].leaves() {
					break
				}
				if problem := conflict(writer, &run[j], int(gap)); problem != "" {
					a.at = run[j].at
					pos := diag.Pos{File: writer.at.origin.file, Line: int(writer.at.line)}
					a.report(diag.Warning, splitLine(a.at.text).operation, problem, diag.Notef(pos, "the %s is here", writer.form.Mnemonic))
				}
			}
		}
	}
}

// leaves reports whether the pipeline is flushed before the next word can run.
func (i *issued) leaves() bool { return i.form.Is(isa.Transfers) && !i.form.Is(isa.Delayed) }

// instructions decodes the section's instructions, and follows ARP through them.
func (s *section) instructions() []issued {
	registers := map[int32]int{} // by record: direct operands known to be in page 0
	for _, access := range s.accesses {
		if _, mapped := mappedRegister(access.symbol.name); mapped && access.address.isAbsolute() {
			registers[access.record] = int(access.address.n)
		}
	}
	var run []issued
	arp := unknownARP
	for n := range s.records {
		r := &s.records[n]
		word := s.words[r.at.offset]
		form := isa.Decode(word)
		if r.labelled || !r.instruction {
			arp = unknownARP
		}
		if !r.instruction || form == nil {
			continue
		}
		i := issued{record: r, form: form, word: word, arp: arp}
		_, addresses := form.Operand(isa.Memory)
		_, steps := form.Operand(isa.Indirect)
		i.indirect = (addresses || steps) && isa.IsIndirect(word)
		if form.Is(isa.Writes) && !i.indirect {
			if i.stores = registers[int32(n)]; form.Is(isa.PageZero) {
				i.stores = int(word & isa.DirectMask)
			}
		}
		run = append(run, i)
		if next, named := isa.NextARP(word); form.Is(isa.Calls) || form.Op == isa.LST0 || form.Op == isa.LST1 {
			arp = unknownARP
		} else if named && i.indirect {
			arp = int(next)
		}
	}
	return run
}

// usesRegister reports whether the instruction reads or steps the current auxiliary register.
func (i *issued) usesRegister() bool {
	switch i.form.Op {
	case isa.ADRK, isa.SBRK, isa.CMPR, isa.BANZ, isa.BANZD, isa.NORM:
		return true
	}
	return i.indirect && (i.form.Is(isa.Reads|isa.Writes) || isa.StepOf(i.word) != isa.StepNone)
}

// conflict describes what goes wrong when later starts gap words after the end of first, if anything.
func conflict(first, later *issued, gap int) string {
	if problem := misplaced(first, later, gap); problem != "" {
		return problem
	}
	if first.form.Op == isa.NORM && int(first.words) == first.form.Words() {
		_, changesARP := isa.NextARP(later.word)
		if later.usesRegister() || later.indirect && changesARP {
			return "pipeline conflict: NORM steps its auxiliary register two words late, so these words must leave it and ARP alone"
		}
	}
	if later.form.Op == isa.XC && gap == 0 && first.words == 1 && changesCondition(first.form, later.word) {
		return "pipeline conflict: XC tests its condition as it was before the previous instruction"
	}
	if name, wait := lateRegister(first.stores, later); gap < wait {
		return fmt.Sprintf("pipeline conflict: this sees the old %s; move it %s further from the store", name, plural(wait-gap, "word"))
	}
	return ""
}

// misplaced finds instructions that do not belong under a repeat, in delay slots or under XC.
func misplaced(first, later *issued, gap int) string {
	covered := 0
	if first.form.Is(isa.Delayed) {
		covered = 2
	} else if first.form.Op == isa.XC {
		covered = first.form.Operands[0].Value(first.word)
	}
	switch {
	case first.form.Is(isa.Repeats) && gap == 0 && later.form.Is(isa.Once):
		return later.form.Mnemonic + " cannot be repeated in this form"
	case gap < covered && gap+int(later.words) > covered:
		return fmt.Sprintf("this instruction runs past the %s that %s governs", plural(covered, "word"), first.form.Mnemonic)
	case gap < covered && first.form.Is(isa.Delayed) && later.form.Is(isa.Transfers|isa.Repeats):
		return later.form.Mnemonic + " cannot stand in the delay slots of " + first.form.Mnemonic
	}
	return ""
}

// lateRegister names the register at an address if the instruction depends on it, with the words that a store needs to land.
func lateRegister(address int, i *issued) (name string, wait int) {
	op, step := i.form.Op, isa.StepOf(i.word)
	switch {
	case address >= addressAR0 && address <= addressAR7:
		number := address - addressAR0
		field, namesOne := i.form.Operand(isa.Register)
		if i.usesRegister() && (i.arp == unknownARP || i.arp == number) || namesOne && op != isa.SAR && field.Value(i.word) == number {
			return fmt.Sprintf("AR%d", number), 2
		}
	case address == addressINDX && i.indirect && step > isa.StepReserved:
		return "INDX", 2
	case address == addressARCR && op == isa.CMPR:
		return "ARCR", 2
	case address > addressARCR && address <= addressCBCR && i.indirect && step != isa.StepNone:
		return "circular buffer settings", 2
	case address == addressBMAR && isOneOf(op, isa.BLDDFromBlock, isa.BLDDToBlock, isa.BLPDFromBlock, isa.BLDP, isa.MADS, isa.MADD):
		return "BMAR", 1
	case address == addressTREG1 && isOneOf(op, isa.LACT, isa.ADDT, isa.SUBT, isa.SATL, isa.SATH):
		return "TREG1", 1
	case address == addressTREG2 && op == isa.BITT:
		return "TREG2", 1
	}
	return "", 0
}

func isOneOf(op isa.Op, ops ...isa.Op) bool { return slices.Contains(ops, op) }

// changesCondition reports whether a form sets something that the conditions in an XC test.
func changesCondition(form *isa.Form, xc uint16) bool {
	const (
		setTC          = " BIT BITT CMPR CPL APL OPL XPL NORM "
		setAccumulator = " ABS ADCB ADD ADDB ADDC ADDS ADDT AND ANDB APAC BSAR CMPL CRGT CRLT EXAR LACB LACC LACL LACT LAMM LTA LTD LTP LTS" +
			" MPYA MPYS NEG NORM OR ORB PAC POP ROL ROLB ROR RORB SATH SATL SBB SBBB SFL SFLB SFR SFRB SPAC SQRA SQRS SUB SUBB SUBC SUBS SUBT" +
			" XOR XORB ZALR ZAP "
		leaveFlags = " AND ANDB BSAR CMPL EXAR LACB LACC LACL LACT LAMM LTP NORM OR ORB PAC POP SATL XOR XORB ZALR ZAP "
	)
	among := func(list string) bool { return strings.Contains(list, " "+form.Mnemonic+" ") }
	test := xc & isa.TestGroup
	return xc&isa.AccumulatorGroup != 0 && among(setAccumulator) ||
		xc&(isa.CarryGroup|isa.OverflowGroup) != 0 && among(setAccumulator) && !among(leaveFlags) ||
		test != 0 && test != isa.Unconditional && among(setTC)
}
