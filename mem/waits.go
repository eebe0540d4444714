package mem

// WaitRegisters are the three registers of the software wait-state generator [9-13].
type WaitRegisters struct{ PDWSR, IOWSR, CWSR uint16 }

const bigPortBlocks = 1 << 4 // CWSR's BIG bit

// Waits returns the cycles that a read of an off-chip address waits for the generator.
func (m *Memory) Waits(r WaitRegisters, space Space, address uint16) int {
	if m.layout.Chip.PerSpaceWaits {
		return int(r.PDWSR >> (3 * space) & 7)
	}
	register, field, scaleBit := r.PDWSR, address>>14+4*uint16(space), uint16(space)
	if space == IO {
		register, field = r.IOWSR, address>>1&7
		if r.CWSR&bigPortBlocks != 0 {
			field = address >> 13
		}
		scaleBit += field >> 2
	}
	count := int(register >> (2 * field) & 3)
	if r.CWSR>>scaleBit&1 != 0 {
		return 1<<count - 1
	}
	return count
}
