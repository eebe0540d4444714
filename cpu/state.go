package cpu

import "github.com/c5xsim/c5xsim/mem"

// State is everything that a CPU remembers, as plain data. Field names are part of the format
// of saved machines.
type State struct {
	Context

	ACC, ACCB, PREG uint32
	Overflow        uint32 // OV is the sign bit, so that additions can OR into it
	Carry, TC       uint8  // 0 or 1
	Sample          uint8  // the flags that the next XC will test, if Sampled
	HM, XF          bool
	BIO             bool // the pin is low
	NMI             bool // a request is waiting
	Asleep          Sleep

	// Reg holds the registers at data 00h-1Fh, but for the parts of them in Context.
	Reg    [32]uint16
	Staged [lateSlots]uint16 // the values of Late writes
	// The hardware stack, four words to a field with the newest in the low bits.
	StackTop, StackBottom uint64
	Shadow                Shadow

	Calls     [callSlots]Frame // a ring
	CallDepth uint32

	Cycles, Instructions uint64
}

// Context is the part of the state that a decoded run takes as given. Within a run it is known
// at every instruction, so instructions that only change it cost nothing to execute. It has no
// padding, so that it is compared and hashed as one block.
type Context struct {
	PC, DP             uint16
	ARP, ARB, PM       uint8
	SXM, OVM, INTM     bool
	NDX, TRM, BRAF     bool
	SharedT            bool    // TREG1 and TREG2 are really the low bits of TREG0
	Selected           mem.Map // the map bits as a program reads them
	Map                mem.Map // the map in force, which follows two words later
	Vectors            uint16  // IPTR and AVIS, as they lie in PMST
	CBCR, GREG         uint8
	Waits              mem.WaitRegisters
	BlockFrom, BlockTo uint16 // PASR and PAER while BRAF is set, else 0

	// The pipeline.
	Target     uint16
	Repeating  bool      // RPT has run and its instruction is next
	Delay      uint8     // words to run before going to Target
	Link       frameMove // what the delayed transfer did to the call stack
	Skip       uint8     // words that a false XC has still to cancel
	Hold       uint8     // words for which interrupts are held off
	PassEnded  bool      // the last word of the repeat block has run; going round is undecided
	AfterSlow  bool      // the block's last word is next and follows a one-word multicycle instruction
	Sampled    bool
	StaleFetch bool  // the next fetch sees CNF as it was before RETE
	Wrote      bus   // where the previous instruction wrote, if a read there now would clash
	Depth      uint8 // words on the hardware stack; kept only under Audit
	HostOnly   bool  `json:"-"` // a copy of the board's SMOD bit, inverted
	// BufferCycles is how many final cycles of the previous instruction accessed the SARAM block
	// of the autobuffering unit. It is 0 on a chip without one.
	BufferCycles uint16 `json:",omitzero"`
	Late         [lateSlots]lateWrite
	CallPath     uint16 // names the call stack; kept only while counting
}

// Shadow is the context that an interrupt saves.
type Shadow struct {
	ACC, ACCB, PREG            uint32
	TREG                       [3]uint16
	INDX, ARCR, PMST, ST0, ST1 uint16
}

// Sleep says why the CPU is waiting.
type Sleep uint8

// The kinds of wait.
const (
	Awake Sleep = iota
	Idle
	Idle2
	Spinning // in a branch to itself
)

// Addresses of the memory-mapped registers.
const (
	regTable = 0x00 // reserved on the chip; holds the address of a table read or write
	regIMR   = 0x04
	regGREG  = 0x05
	regIFR   = 0x06
	regPMST  = 0x07
	regRPTC  = 0x08
	regBRCR  = 0x09
	regPASR  = 0x0A
	regPAER  = 0x0B
	regTREG0 = 0x0C
	regTREG1 = 0x0D
	regTREG2 = 0x0E
	regDBMR  = 0x0F
	regAR0   = 0x10
	regINDX  = 0x18
	regARCR  = 0x19
	regCBSR1 = 0x1A
	regCBER1 = 0x1B
	regCBSR2 = 0x1C
	regCBER2 = 0x1D
	regCBCR  = 0x1E
	regBMAR  = 0x1F
	regPDWSR = 0x28
	regIOWSR = 0x29
	regCWSR  = 0x2A
)

const signBit = 1 << 31

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}
