package isa

var (
	memory          = Operand{Kind: Memory, Width: 8}
	indirect        = Operand{Kind: Indirect, Width: 7}
	conditions      = Operand{Kind: Conditions, Width: 10}
	signedImmediate = Operand{Kind: SignedImmediate, Width: 13}
	long            = Operand{Kind: LongImmediate}
	dataAddress     = Operand{Kind: DataAddress}
	programAddress  = Operand{Kind: ProgramAddress}
	coefficients    = Operand{Kind: Coefficients}
	target          = Operand{Kind: Target}
	port            = Operand{Kind: Port}
)

func literal(text string) Operand     { return Operand{Kind: Literal, Text: text} }
func immediate(width uint8) Operand   { return Operand{Kind: Immediate, Width: width} }
func register(low uint8) Operand      { return Operand{Kind: Register, Low: low, Width: 3} }
func shift(low, width uint8) Operand  { return Operand{Kind: Shift, Low: low, Width: width} }
func number(low, width uint8) Operand { return Operand{Kind: Number, Low: low, Width: width} }
func count(low, width uint8) Operand  { return Operand{Kind: Count, Low: low, Width: width} }

// forms follows SPRU056D tables 6-4 to 6-10, in the order of the Op constants.
var forms = [OpCount]Form{
	{},

	// Accumulator and memory
	{LACC, "LACC", 0x1000, []Operand{memory, shift(8, 4)}, ClassIIA, Reads},
	{LACCHigh, "LACC", 0x6A00, []Operand{memory, literal("16")}, ClassIIA, Reads},
	{ADD, "ADD", 0x2000, []Operand{memory, shift(8, 4)}, ClassIIA, Reads},
	{ADDHigh, "ADD", 0x6100, []Operand{memory, literal("16")}, ClassIIA, Reads},
	{SUB, "SUB", 0x3000, []Operand{memory, shift(8, 4)}, ClassIIA, Reads},
	{SUBHigh, "SUB", 0x6500, []Operand{memory, literal("16")}, ClassIIA, Reads},
	{ADDC, "ADDC", 0x6000, []Operand{memory}, ClassIIA, Reads},
	{ADDS, "ADDS", 0x6200, []Operand{memory}, ClassIIA, Reads},
	{ADDT, "ADDT", 0x6300, []Operand{memory}, ClassIIA, Reads},
	{SUBB, "SUBB", 0x6400, []Operand{memory}, ClassIIA, Reads},
	{SUBS, "SUBS", 0x6600, []Operand{memory}, ClassIIA, Reads},
	{SUBT, "SUBT", 0x6700, []Operand{memory}, ClassIIA, Reads},
	{SUBC, "SUBC", 0x0A00, []Operand{memory}, ClassIIA, Reads},
	{ZALR, "ZALR", 0x6800, []Operand{memory}, ClassIIA, Reads},
	{LACL, "LACL", 0x6900, []Operand{memory}, ClassIIA, Reads},
	{LACT, "LACT", 0x6B00, []Operand{memory}, ClassIIA, Reads},
	{XOR, "XOR", 0x6C00, []Operand{memory}, ClassIIA, Reads},
	{OR, "OR", 0x6D00, []Operand{memory}, ClassIIA, Reads},
	{AND, "AND", 0x6E00, []Operand{memory}, ClassIIA, Reads},
	{SACL, "SACL", 0x9000, []Operand{memory, shift(8, 3)}, ClassIVA, Writes},
	{SACH, "SACH", 0x9800, []Operand{memory, shift(8, 3)}, ClassIVA, Writes},
	{LAMM, "LAMM", 0x0800, []Operand{memory}, ClassIIB, Reads | PageZero},
	{SAMM, "SAMM", 0x8800, []Operand{memory}, ClassIVB, Writes | PageZero},

	// Accumulator and constants
	{ADDShort, "ADD", 0xB800, []Operand{immediate(8)}, ClassI, Once},
	{LACLShort, "LACL", 0xB900, []Operand{immediate(8)}, ClassI, Once},
	{SUBShort, "SUB", 0xBA00, []Operand{immediate(8)}, ClassI, Once},
	{LACCLong, "LACC", 0xBF80, []Operand{long, shift(0, 4)}, ClassIII, Once},
	{ADDLong, "ADD", 0xBF90, []Operand{long, shift(0, 4)}, ClassIII, Once},
	{SUBLong, "SUB", 0xBFA0, []Operand{long, shift(0, 4)}, ClassIII, Once},
	{ANDLong, "AND", 0xBFB0, []Operand{long, shift(0, 4)}, ClassIII, Once},
	{ORLong, "OR", 0xBFC0, []Operand{long, shift(0, 4)}, ClassIII, Once},
	{XORLong, "XOR", 0xBFD0, []Operand{long, shift(0, 4)}, ClassIII, Once},
	{ANDLongHigh, "AND", 0xBE81, []Operand{long, literal("16")}, ClassIII, Once},
	{ORLongHigh, "OR", 0xBE82, []Operand{long, literal("16")}, ClassIII, Once},
	{XORLongHigh, "XOR", 0xBE83, []Operand{long, literal("16")}, ClassIII, Once},

	// Accumulator and its buffer
	{ABS, "ABS", 0xBE00, nil, ClassI, 0},
	{CMPL, "CMPL", 0xBE01, nil, ClassI, 0},
	{NEG, "NEG", 0xBE02, nil, ClassI, 0},
	{SFL, "SFL", 0xBE09, nil, ClassI, 0},
	{SFR, "SFR", 0xBE0A, nil, ClassI, 0},
	{ROL, "ROL", 0xBE0C, nil, ClassI, 0},
	{ROR, "ROR", 0xBE0D, nil, ClassI, 0},
	{ADDB, "ADDB", 0xBE10, nil, ClassI, 0},
	{ADCB, "ADCB", 0xBE11, nil, ClassI, 0},
	{ANDB, "ANDB", 0xBE12, nil, ClassI, 0},
	{ORB, "ORB", 0xBE13, nil, ClassI, 0},
	{ROLB, "ROLB", 0xBE14, nil, ClassI, 0},
	{RORB, "RORB", 0xBE15, nil, ClassI, 0},
	{SFLB, "SFLB", 0xBE16, nil, ClassI, 0},
	{SFRB, "SFRB", 0xBE17, nil, ClassI, 0},
	{SBB, "SBB", 0xBE18, nil, ClassI, 0},
	{SBBB, "SBBB", 0xBE19, nil, ClassI, 0},
	{XORB, "XORB", 0xBE1A, nil, ClassI, 0},
	{CRGT, "CRGT", 0xBE1B, nil, ClassI, 0},
	{CRLT, "CRLT", 0xBE1C, nil, ClassI, 0},
	{EXAR, "EXAR", 0xBE1D, nil, ClassI, 0},
	{SACB, "SACB", 0xBE1E, nil, ClassI, 0},
	{LACB, "LACB", 0xBE1F, nil, ClassI, 0},
	{SATH, "SATH", 0xBE5A, nil, ClassI, 0},
	{SATL, "SATL", 0xBE5B, nil, ClassI, 0},
	{BSAR, "BSAR", 0xBFE0, []Operand{count(0, 4)}, ClassI, 0},
	{NORM, "NORM", 0xA080, []Operand{indirect}, ClassI, 0},

	// Auxiliary registers and the page pointer
	{LAR, "LAR", 0x0000, []Operand{register(8), memory}, ClassXXVII, Reads},
	{LARShort, "LAR", 0xB000, []Operand{register(8), immediate(8)}, ClassXXVIII, Once},
	{LARLong, "LAR", 0xBF08, []Operand{register(0), long}, ClassIII, Once},
	{SAR, "SAR", 0x8000, []Operand{register(8), memory}, ClassIVA, Writes},
	{MAR, "MAR", 0x8B00, []Operand{memory}, ClassI, 0},
	{NOP, "NOP", 0x8B00, nil, ClassI, 0},
	{ADRK, "ADRK", 0x7800, []Operand{immediate(8)}, ClassI, Once},
	{SBRK, "SBRK", 0x7C00, []Operand{immediate(8)}, ClassI, Once},
	{CMPR, "CMPR", 0xBF44, []Operand{number(0, 2)}, ClassI, 0},
	{LDP, "LDP", 0x0D00, []Operand{memory}, ClassXXVII, Reads},
	{LDPShort, "LDP", 0xBC00, []Operand{immediate(9)}, ClassXXVIII, Once},

	// Parallel logic unit and bit tests
	{XPL, "XPL", 0x5800, []Operand{memory}, ClassV, Reads | Writes},
	{XPLLong, "XPL", 0x5C00, []Operand{long, memory}, ClassVI, Reads | Writes},
	{OPL, "OPL", 0x5900, []Operand{memory}, ClassV, Reads | Writes},
	{OPLLong, "OPL", 0x5D00, []Operand{long, memory}, ClassVI, Reads | Writes},
	{APL, "APL", 0x5A00, []Operand{memory}, ClassV, Reads | Writes},
	{APLLong, "APL", 0x5E00, []Operand{long, memory}, ClassVI, Reads | Writes},
	{CPL, "CPL", 0x5B00, []Operand{memory}, ClassIIA, Reads},
	{CPLLong, "CPL", 0x5F00, []Operand{long, memory}, ClassVIIa, Reads},
	{SPLK, "SPLK", 0xAE00, []Operand{long, memory}, ClassVIIb, Writes | Once},
	{BIT, "BIT", 0x4000, []Operand{memory, number(8, 4)}, ClassIIA, Reads},
	{BITT, "BITT", 0x6F00, []Operand{memory}, ClassIIA, Reads},

	// Multiplier
	{LTA, "LTA", 0x7000, []Operand{memory}, ClassIIA, Reads},
	{LTP, "LTP", 0x7100, []Operand{memory}, ClassIIA, Reads},
	{LT, "LT", 0x7300, []Operand{memory}, ClassIIA, Reads},
	{LTS, "LTS", 0x7400, []Operand{memory}, ClassIIA, Reads},
	{LPH, "LPH", 0x7500, []Operand{memory}, ClassIIA, Reads},
	{MPYA, "MPYA", 0x5000, []Operand{memory}, ClassIIA, Reads},
	{MPYS, "MPYS", 0x5100, []Operand{memory}, ClassIIA, Reads},
	{SQRA, "SQRA", 0x5200, []Operand{memory}, ClassIIA, Reads},
	{SQRS, "SQRS", 0x5300, []Operand{memory}, ClassIIA, Reads},
	{MPY, "MPY", 0x5400, []Operand{memory}, ClassIIA, Reads},
	{MPYU, "MPYU", 0x5500, []Operand{memory}, ClassIIA, Reads},
	{LTD, "LTD", 0x7200, []Operand{memory}, ClassV, Reads},
	{MPYShort, "MPY", 0xC000, []Operand{signedImmediate}, ClassI, Once},
	{MPYLong, "MPY", 0xBE80, []Operand{long}, ClassIII, Once},
	{MAC, "MAC", 0xA200, []Operand{coefficients, memory}, ClassXIX, Reads},
	{MACD, "MACD", 0xA300, []Operand{coefficients, memory}, ClassXXI, Reads},
	{MADS, "MADS", 0xAA00, []Operand{memory}, ClassXX, Reads},
	{MADD, "MADD", 0xAB00, []Operand{memory}, ClassXXII, Reads},
	{PAC, "PAC", 0xBE03, nil, ClassI, 0},
	{APAC, "APAC", 0xBE04, nil, ClassI, 0},
	{SPAC, "SPAC", 0xBE05, nil, ClassI, 0},
	{ZPR, "ZPR", 0xBE58, nil, ClassI, 0},
	{ZAP, "ZAP", 0xBE59, nil, ClassI, 0},
	{SPL, "SPL", 0x8C00, []Operand{memory}, ClassIVA, Writes},
	{SPH, "SPH", 0x8D00, []Operand{memory}, ClassIVA, Writes},
	{SPM, "SPM", 0xBF00, []Operand{number(0, 2)}, ClassI, Once},

	// Moves and I/O
	{DMOV, "DMOV", 0x7700, []Operand{memory}, ClassV, Reads},
	{BLDDFromLong, "BLDD", 0xA800, []Operand{dataAddress, memory}, ClassXII, Writes},
	{BLDDToLong, "BLDD", 0xA900, []Operand{memory, dataAddress}, ClassXII, Reads},
	{BLDDFromBlock, "BLDD", 0xAC00, []Operand{literal("BMAR"), memory}, ClassXIII, Writes},
	{BLDDToBlock, "BLDD", 0xAD00, []Operand{memory, literal("BMAR")}, ClassXIII, Reads},
	{BLPDFromLong, "BLPD", 0xA500, []Operand{programAddress, memory}, ClassXIV, Writes},
	{BLPDFromBlock, "BLPD", 0xA400, []Operand{literal("BMAR"), memory}, ClassXV, Writes},
	{BLDP, "BLDP", 0x5700, []Operand{memory}, ClassXVI, Reads},
	{TBLR, "TBLR", 0xA600, []Operand{memory}, ClassXVII, Writes},
	{TBLW, "TBLW", 0xA700, []Operand{memory}, ClassXVIII, Reads},
	{LMMR, "LMMR", 0x8900, []Operand{memory, dataAddress}, ClassXXIII, Writes | PageZero},
	{SMMR, "SMMR", 0x0900, []Operand{memory, dataAddress}, ClassXXIV, Reads | PageZero},
	{OUT, "OUT", 0x0C00, []Operand{memory, port}, ClassXXV, Reads},
	{IN, "IN", 0xAF00, []Operand{memory, port}, ClassXXVI, Writes},

	// Branches, calls and returns
	{B, "B", 0x7980, []Operand{target, indirect}, ClassVIII, Once | Jumps},
	{BD, "BD", 0x7D80, []Operand{target, indirect}, ClassIX, Once | Jumps | Delayed},
	{CALL, "CALL", 0x7A80, []Operand{target, indirect}, ClassVIII, Once | Calls},
	{CALLD, "CALLD", 0x7E80, []Operand{target, indirect}, ClassIX, Once | Calls | Delayed},
	{BANZ, "BANZ", 0x7B80, []Operand{target, indirect}, ClassVIII, Once | Jumps | Conditional},
	{BANZD, "BANZD", 0x7F80, []Operand{target, indirect}, ClassIX, Once | Jumps | Conditional | Delayed},
	{BCND, "BCND", 0xE000, []Operand{target, conditions}, ClassVIII, Once | Jumps | Conditional},
	{BCNDD, "BCNDD", 0xF000, []Operand{target, conditions}, ClassIX, Once | Jumps | Conditional | Delayed},
	{CC, "CC", 0xE800, []Operand{target, conditions}, ClassVIII, Once | Calls | Conditional},
	{CCD, "CCD", 0xF800, []Operand{target, conditions}, ClassIX, Once | Calls | Conditional | Delayed},
	{RETC, "RETC", 0xEC00, []Operand{conditions}, ClassX, Once | Returns | Conditional},
	{RETCD, "RETCD", 0xFC00, []Operand{conditions}, ClassXI, Once | Returns | Conditional | Delayed},
	{RET, "RET", 0xEF00, nil, ClassX, Once | Returns},
	{RETD, "RETD", 0xFF00, nil, ClassXI, Once | Returns | Delayed},
	{BACC, "BACC", 0xBE20, nil, ClassX, Once | Jumps},
	{BACCD, "BACCD", 0xBE21, nil, ClassXI, Once | Jumps | Delayed},
	{CALA, "CALA", 0xBE30, nil, ClassX, Once | Calls},
	{CALAD, "CALAD", 0xBE3D, nil, ClassXI, Once | Calls | Delayed},
	{INTR, "INTR", 0xBE60, []Operand{number(0, 5)}, ClassX, Once | Calls},
	{TRAP, "TRAP", 0xBE51, nil, ClassX, Once | Calls},
	{NMI, "NMI", 0xBE52, nil, ClassX, Once | Calls},
	{RETI, "RETI", 0xBE38, nil, ClassX, Once | Returns},
	{RETE, "RETE", 0xBE3A, nil, ClassX, Once | Returns},
	{XC, "XC", 0xE400, []Operand{count(12, 1), conditions}, ClassI, Once},

	// Repeats
	{RPT, "RPT", 0x0B00, []Operand{memory}, ClassIIA, Once | Repeats | Reads},
	{RPTShort, "RPT", 0xBB00, []Operand{immediate(8)}, ClassXXIX, Once | Repeats},
	{RPTLong, "RPT", 0xBEC4, []Operand{long}, ClassIII, Once | Repeats},
	{RPTZ, "RPTZ", 0xBEC5, []Operand{long}, ClassIII, Once | Repeats},
	{RPTB, "RPTB", 0xBEC6, []Operand{target}, ClassIII, Once},

	// Stack and status
	{POP, "POP", 0xBE32, nil, ClassI, 0},
	{PUSH, "PUSH", 0xBE3C, nil, ClassI, 0},
	{POPD, "POPD", 0x8A00, []Operand{memory}, ClassIVA, Writes},
	{PSHD, "PSHD", 0x7600, []Operand{memory}, ClassIIA, Reads},
	{LST0, "LST", 0x0E00, []Operand{literal("#0"), memory}, ClassXXVII, Reads},
	{SST0, "SST", 0x8E00, []Operand{literal("#0"), memory}, ClassIVA, Writes},
	{LST1, "LST", 0x0F00, []Operand{literal("#1"), memory}, ClassXXVII, Reads},
	{SST1, "SST", 0x8F00, []Operand{literal("#1"), memory}, ClassIVA, Writes},
	{ClearINTM, "CLRC", 0xBE40, []Operand{literal("INTM")}, ClassI, 0},
	{SetINTM, "SETC", 0xBE41, []Operand{literal("INTM")}, ClassI, 0},
	{ClearOVM, "CLRC", 0xBE42, []Operand{literal("OVM")}, ClassI, 0},
	{SetOVM, "SETC", 0xBE43, []Operand{literal("OVM")}, ClassI, 0},
	{ClearCNF, "CLRC", 0xBE44, []Operand{literal("CNF")}, ClassI, 0},
	{SetCNF, "SETC", 0xBE45, []Operand{literal("CNF")}, ClassI, 0},
	{ClearSXM, "CLRC", 0xBE46, []Operand{literal("SXM")}, ClassI, 0},
	{SetSXM, "SETC", 0xBE47, []Operand{literal("SXM")}, ClassI, 0},
	{ClearHM, "CLRC", 0xBE48, []Operand{literal("HM")}, ClassI, 0},
	{SetHM, "SETC", 0xBE49, []Operand{literal("HM")}, ClassI, 0},
	{ClearTC, "CLRC", 0xBE4A, []Operand{literal("TC")}, ClassI, 0},
	{SetTC, "SETC", 0xBE4B, []Operand{literal("TC")}, ClassI, 0},
	{ClearXF, "CLRC", 0xBE4C, []Operand{literal("XF")}, ClassI, 0},
	{SetXF, "SETC", 0xBE4D, []Operand{literal("XF")}, ClassI, 0},
	{ClearC, "CLRC", 0xBE4E, []Operand{literal("C")}, ClassI, 0},
	{SetC, "SETC", 0xBE4F, []Operand{literal("C")}, ClassI, 0},
	{IDLE, "IDLE", 0xBE22, nil, ClassI, Once},
	{IDLE2, "IDLE2", 0xBE23, nil, ClassI, Once},

	// Known to TI's assembler but not to the User's Guide
	{TRAPD, "TRAPD", 0xBE31, nil, ClassI, Once | Emulator},
	{ESTOP, "ESTOP", 0xBE90, nil, ClassI, Once | Emulator},
	{ESTPD, "ESTPD", 0xBE91, nil, ClassI, Once | Emulator},
	{EMRET, "EMRET", 0xBE92, nil, ClassI, Once | Emulator},
	{ETRAP, "ETRAP", 0xBE93, nil, ClassI, Once | Emulator},
	{EMPSD, "EMPSD", 0xBEB0, nil, ClassI, Once | Emulator},
	{EHWBS, "EHWBS", 0xBEB1, nil, ClassI, Once | Emulator},
	{EHWBT, "EHWBT", 0xBEB3, nil, ClassI, Once | Emulator},
}
