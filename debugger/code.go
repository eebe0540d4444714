package debugger

import (
	"github.com/c5xsim/c5xsim/cpu/isa"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/asm"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

// Instruction is an instruction in program memory as it is now, or a word of data there.
type Instruction struct {
	Address uint16
	Words   []uint16
	Text    string // with symbols for its operands
	Symbol  string // for Address, as in "fir+3", or ""
	SourceLine
}

// Disassemble decodes count instructions from an address, or fewer at the end of memory.
func (d *Debugger) Disassemble(address uint16, count int) []Instruction {
	return d.DisassembleIn(mem.Program, address, count)
}

// DisassembleIn is Disassemble for code that waits in another space.
func (d *Debugger) DisassembleIn(space mem.Space, address uint16, count int) []Instruction {
	return d.disassemble(Range{space, address, loader.SpaceSize - int(address)}, count)
}

// DisassembleRange decodes the instructions that start within a range.
func (d *Debugger) DisassembleRange(r Range) []Instruction { return d.disassemble(r, r.Words) }

func (d *Debugger) disassemble(r Range, count int) (listing []Instruction) {
	for at := int(r.Address); at < int(r.Address)+r.Words && len(listing) < count; {
		instruction := d.instructionAt(r.Space, uint16(at))
		listing = append(listing, instruction)
		at += len(instruction.Words)
	}
	return listing
}

// RoutineAround returns the C function that holds an address, or else the code from the label
// before it, if that is near, to the end of the routine.
func (d *Debugger) RoutineAround(address uint16) Range {
	const mostBefore, leastAfter, mostAfter = 24, 8, 32 // instructions
	if function := d.image.FunctionAt(address, d.machine.Peek); function != nil {
		return Range{mem.Program, function.Address, function.Size}
	}
	start, _ := d.InstructionBefore(address, mostBefore)
	if label, ok := d.image.Locate(mem.Program, address, d.machine.Peek); ok && label.Address >= start {
		start = label.Address
	} else if start = address; address == d.PC() {
		start, _ = d.InstructionBefore(address, 2)
	}
	limit := loader.SpaceSize
	if segment := d.image.SegmentAt(mem.Program, address, d.machine.Peek); segment != nil {
		start, limit = max(start, segment.Run), int(segment.Run)+segment.Size
	}
	end := int(address)
	for shown := 0; shown < mostAfter && end < limit; shown++ {
		if label, ok := d.image.Locate(mem.Program, uint16(end), d.machine.Peek); ok && label.Offset == 0 && shown >= leastAfter {
			break
		}
		end += d.decode(mem.Program, uint16(end)).Len()
	}
	return Range{mem.Program, start, min(end, limit) - int(start)}
}

// Assemble puts one instruction in program memory, and returns the words that it changed. What
// is left of a two-word instruction that it cuts into becomes a NOP.
func (d *Debugger) Assemble(address uint16, text string) (Range, error) {
	words, err := asm.Instruction(text, address, func(name string) (uint16, bool) {
		symbol, ok := d.image.Lookup(name)
		return symbol.Address, ok
	})
	if err != nil {
		return Range{}, err
	}
	replaced := 0
	for replaced < len(words) {
		replaced += d.decode(mem.Program, address+uint16(replaced)).Len()
	}
	if replaced > len(words) {
		words = append(words, isa.NOP.Form().Bits)
	}
	return Range{mem.Program, address, len(words)}, d.Write(mem.Program, address, words)
}

func (d *Debugger) decode(space mem.Space, address uint16) disasm.Instruction {
	first := d.machine.Peek(space, address)
	if space == mem.Program && address != d.PC() && d.image.ContentAt(address, d.machine.Peek) == loader.Data {
		return disasm.Instruction{First: first}
	}
	return disasm.Decode(first, d.machine.Peek(space, address+1))
}

func (d *Debugger) instructionAt(space mem.Space, address uint16) Instruction {
	decoded := d.decode(space, address)
	instruction := Instruction{
		Address: address,
		Words:   []uint16{decoded.First, decoded.Second}[:decoded.Len()],
		Symbol:  d.NameAt(space, address),
		Text: decoded.Text(disasm.Names{
			Address: d.NameAt,
			Direct:  func(offset uint16, pageZero bool) string { return d.directName(address, offset, pageZero) },
		}),
	}
	if line, ok := d.image.LineAt(address, d.machine.Peek); ok && space == mem.Program {
		instruction.SourceLine = SourceLine{line.File, line.Line}
	}
	return instruction
}

// directName names a direct operand. For the next instruction DP is known, so that is the word
// it will really use; for the others, it is the one that the source names.
func (d *Debugger) directName(address, offset uint16, pageZero bool) string {
	const pageBits = 7
	switch {
	case pageZero:
		return ""
	case address == d.PC():
		return d.NameAt(mem.Data, d.machine.CPU.DP<<pageBits|offset)
	}
	if meant, ok := d.image.DirectSymbol(address, d.machine.Peek); ok && (meant.Address+meant.Offset)%(1<<pageBits) == offset {
		return meant.String()
	}
	return ""
}

// InstructionBefore returns the address count instructions before another, and how many it did
// go back, which is fewer near address 0.
func (d *Debugger) InstructionBefore(address uint16, count int) (uint16, int) {
	for back := range count {
		if address == 0 {
			return 0, back
		}
		address -= d.lengthBefore(address)
	}
	return address, max(count, 0)
}

// lengthBefore tells whether the word before an address is an instruction's second. A word that
// follows one that cannot start a long instruction starts one itself, and the rest alternate.
func (d *Debugger) lengthBefore(address uint16) uint16 {
	const reach = 64
	long := uint16(0)
	for long < reach && long+2 <= address && d.decode(mem.Program, address-2-long).Len() == 2 && !d.startsInstruction(address-1-long) {
		long++
	}
	return 1 + long%2
}

func (d *Debugger) startsInstruction(address uint16) bool {
	line, hasLine := d.image.LineAt(address, d.machine.Peek)
	label, hasLabel := d.image.Locate(mem.Program, address, d.machine.Peek)
	return address == d.PC() || hasLine && line.Address == address || hasLabel && label.Offset == 0
}
