package asm

import (
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/cpu/isa"
)

// mnemonic is a name for some instruction forms.
type mnemonic struct {
	name     string
	patterns []pattern // the first that fits the operands is used
	// bare marks the C2x's way with immediates: they need no #, and stay short even if relocatable.
	bare bool
	// viaMAR marks a C2x conditional branch, whose indirect operand becomes a MAR before it.
	viaMAR bool
	// gone says why the C5x has no such instruction.
	gone string
}

// pattern is a form as one mnemonic writes it, which may imply some of its operands.
type pattern struct {
	form     *isa.Form
	bits     uint16
	operands []isa.Operand
	short    bool // a later pattern takes the immediates that do not fit this one
	onlyC5x  bool
}

// onlyC5x lists what the C2xx lacks, but for single forms.
const onlyC5x = " ADCB ADDB ANDB APL BACCD BANZD BCNDD BD BLDP BSAR CALAD CALLD CCD CPL CRGT CRLT EXAR IDLE2 LACB LAMM LMMR" +
	" MADD MADS OPL ORB RETCD RETD RETE RETI ROLB RORB RPTB RPTZ SACB SAMM SATH SATL SBB SBBB SFLB SFRB SMMR XC XORB XPL ZAP ZPR "

func patternOf(op isa.Op) pattern {
	form := op.Form()
	p := pattern{form: form, bits: form.Bits, operands: form.Operands}
	switch op {
	case isa.ADDShort, isa.SUBShort, isa.LARShort, isa.RPTShort, isa.MPYShort, isa.LACLShort:
		p.short = true
	case isa.RPTLong, isa.BLDDFromBlock, isa.BLDDToBlock, isa.BLPDFromBlock, isa.ClearHM, isa.SetHM:
		p.onlyC5x = true
	default:
		p.onlyC5x = strings.Contains(onlyC5x, " "+form.Mnemonic+" ")
	}
	return p
}

// implying returns the pattern of a form whose literal operand is not written.
func implying(op isa.Op) pattern {
	p := patternOf(op)
	p.operands = slices.DeleteFunc(slices.Clone(p.operands), func(o isa.Operand) bool { return o.Kind == isa.Literal })
	return p
}

// rewritten returns the pattern of a form with more bits set and other operands.
func rewritten(op isa.Op, bits uint16, operands ...isa.Operand) pattern {
	p := patternOf(op)
	p.bits, p.operands, p.short = bits, operands, false
	return p
}

func withCondition(bits uint16, c isa.Condition) uint16 { return bits&^c.Group | c.Bits }

type mnemonicTable map[string]*mnemonic

func (t mnemonicTable) add(name string, patterns ...pattern) *mnemonic {
	if t[name] == nil {
		t[name] = &mnemonic{name: name}
	}
	t[name].patterns = append(t[name].patterns, patterns...)
	return t[name]
}

func mnemonics() mnemonicTable {
	t := make(mnemonicTable, 256)
	// A form that a literal selects goes first: ADD x,16 would also pass for a shift.
	for _, literal := range []bool{true, false} {
		for i := range isa.Forms() {
			form := &isa.Forms()[i]
			if _, has := form.Operand(isa.Literal); has == literal {
				t.add(form.Mnemonic, patternOf(form.Op))
			}
		}
	}
	t.add("LST", implying(isa.LST0))
	t.add("SST", implying(isa.SST0))
	t.add("LACL", patternOf(isa.LACCLong))
	t.addSynonyms()
	t.addBareImmediates()
	t.addBranches()
	for _, name := range []string{"FORT", "RFSM", "SFSM", "RTXM", "STXM"} {
		t.add(name).gone = "set the serial port's mode in SPC instead"
	}
	t.add("CONF").gone = "map on-chip RAM with CNF, OVLY and RAM instead"
	return t
}

// addSynonyms adds the C2x's and TI's own names for single forms.
func (t mnemonicTable) addSynonyms() {
	for name, op := range map[string]isa.Op{
		"ADDH": isa.ADDHigh, "SUBH": isa.SUBHigh, "ZALH": isa.LACCHigh, "ZALS": isa.LACL,
		"LST0": isa.LST0, "LST1": isa.LST1, "SST0": isa.SST0, "SST1": isa.SST1,
		"EINT": isa.ClearINTM, "DINT": isa.SetINTM, "CNFD": isa.ClearCNF, "CNFP": isa.SetCNF,
		"ROVM": isa.ClearOVM, "SOVM": isa.SetOVM, "RSXM": isa.ClearSXM, "SSXM": isa.SetSXM,
		"RHM": isa.ClearHM, "SHM": isa.SetHM, "RTC": isa.ClearTC, "STC": isa.SetTC,
		"RXF": isa.ClearXF, "SXF": isa.SetXF, "RC": isa.ClearC, "SC": isa.SetC,
		"LACI": isa.LACC, "ADDI": isa.ADD, "SUBI": isa.SUB, "ANDI": isa.AND, "ORI": isa.OR, "XORI": isa.XOR,
		"LDPI": isa.LDP, "MPYI": isa.MPY, "RPTI": isa.RPT, "IDLE1": isa.IDLE,
		"APLI": isa.APL, "CPLI": isa.CPL, "OPLI": isa.OPL, "XPLI": isa.XPL,
		"BDSD": isa.BLDDFromBlock, "BDDD": isa.BLDDToBlock, "BPSD": isa.BLPDFromBlock,
	} {
		t.add(name, implying(op))
	}
	t.add("LAC", t["LACC"].patterns...)
	t.add("ZAC", rewritten(isa.LACLShort, isa.LACLShort.Form().Bits))
	t.add("LARP", rewritten(isa.MAR, isa.MAR.Form().Bits|isa.IndirectBit|isa.NextARPBit, isa.Operand{Kind: isa.Register, Width: 3}))
}

func (t mnemonicTable) addBareImmediates() {
	for name, ops := range map[string][]isa.Op{
		"LACK": {isa.LACLShort, isa.LACCLong}, "LALK": {isa.LACCLong},
		"ADDK": {isa.ADDShort, isa.ADDLong}, "ADLK": {isa.ADDLong},
		"SUBK": {isa.SUBShort, isa.SUBLong}, "SBLK": {isa.SUBLong},
		"LARK": {isa.LARShort, isa.LARLong}, "LRLK": {isa.LARLong},
		"RPTK": {isa.RPTShort, isa.RPTLong}, "RPTR": {isa.RPTLong},
		"MPYK": {isa.MPYShort, isa.MPYLong}, "MRKL": {isa.MPYLong},
		"ANDK": {isa.ANDLongHigh, isa.ANDLong}, "ORK": {isa.ORLongHigh, isa.ORLong}, "XORK": {isa.XORLongHigh, isa.XORLong},
		"APLK": {isa.APLLong}, "CPLK": {isa.CPLLong}, "OPLK": {isa.OPLLong}, "XPLK": {isa.XPLLong},
		"LDPK": {isa.LDPShort}, "BLKD": {isa.BLDDFromLong}, "BLKP": {isa.BLPDFromLong},
		"ADRK": nil, "SBRK": nil, "RPTZ": nil, "SPLK": nil,
	} {
		m := t.add(name)
		for _, op := range ops {
			m.patterns = append(m.patterns, patternOf(op))
		}
		m.bare = true
	}
	move := isa.BLDDToLong.Form()
	t.add("BKDK", rewritten(move.Op, move.Bits, move.Operands[1], move.Operands[0])).bare = true
}

func (t mnemonicTable) addBranches() {
	names := map[string]string{
		"EQ": "BZ", "NEQ": "BNZ", "LT": "BLZ", "LEQ": "BLEZ", "GT": "BGZ", "GEQ": "BGEZ",
		"C": "BC", "NC": "BNC", "OV": "BV", "NOV": "BNV", "BIO": "BIOZ", "TC": "BBNZ", "NTC": "BBZ",
	}
	for _, c := range isa.ConditionNames() {
		bits := withCondition(isa.BCND.Form().Bits|isa.Unconditional, c)
		t.add(names[c.Name], rewritten(isa.BCND, bits, isa.B.Form().Operands...)).viaMAR = true
	}
}

// usage lists the ways to write the mnemonic, in the manual's notation.
func (m *mnemonic) usage() string {
	var ways []string
	for _, p := range m.patterns {
		var parts []string
		for _, o := range p.operands {
			parts = append(parts, notation(o))
		}
		if way := strings.TrimSpace(m.name + " " + strings.Join(parts, ",")); !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}
	return strings.Join(ways, " | ")
}

func notation(o isa.Operand) string {
	return [...]string{
		isa.Literal: o.Text, isa.Memory: "mem", isa.Indirect: "[*]", isa.Shift: "[shift]",
		isa.Immediate: "#k", isa.SignedImmediate: "#k", isa.LongImmediate: "#k", isa.Number: "n", isa.Count: "n",
		isa.Register: "ARn", isa.Conditions: "conditions", isa.DataAddress: "#address", isa.ProgramAddress: "#address",
		isa.Coefficients: "address", isa.Target: "address", isa.Port: "port",
	}[o.Kind]
}
