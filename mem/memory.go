package mem

// Memory holds the cells of a chip and its board.
type Memory struct {
	// Cells is every word of RAM and ROM. DARAM and SARAM lie at their data addresses.
	Cells []uint16

	layout  Layout
	romCell int
	banks   []int    // the first cell of each bank
	defined []uint16 // a bit for each cell
	store   []uint16 // Cells and then defined, in whole pages: what a snapshot keeps
	views   map[viewKey]*View
}

// New returns zeroed memory.
func New(layout Layout) (*Memory, error) {
	if err := layout.check(); err != nil {
		return nil, err
	}
	m := &Memory{layout: layout, romCell: saramData + layout.Chip.SARAMWords, views: map[viewKey]*View{}}
	cells := m.romCell + layout.Chip.ROMWords
	for _, words := range layout.Banks {
		m.banks = append(m.banks, cells)
		cells += words
	}
	pages := (cells + cells/16 + pageWords) / pageWords
	m.store = make([]uint16, pages*pageWords)
	m.Cells, m.defined = m.store[:cells:cells], m.store[cells:]
	return m, nil
}

// Chip returns the chip that the memory was made for.
func (m *Memory) Chip() Chip { return m.layout.Chip }

// Define notes that a cell has been given a value on purpose.
func (m *Memory) Define(cell int) { m.defined[cell>>4] |= 1 << (cell & 15) }

// IsDefined tells loaded or written cells from those that hold only their power-on zero.
func (m *Memory) IsDefined(cell int) bool { return m.defined[cell>>4]>>(cell&15)&1 != 0 }

// DefineRAM marks every cell as defined but those of on-chip ROM.
func (m *Memory) DefineRAM() {
	for cell := range m.Cells {
		if cell < m.romCell || cell >= m.romCell+m.layout.Chip.ROMWords {
			m.Define(cell)
		}
	}
}

// Bank returns the cells of one external memory, so that a board can fill it before running.
func (m *Memory) Bank(bank int) []uint16 { return m.Cells[m.banks[bank]:][:m.layout.Banks[bank]] }

// SetRegions rewires the same banks. A running CPU must be told, so use its SetRegions.
func (m *Memory) SetRegions(regions []Region) error {
	layout := m.layout
	layout.Regions = regions
	if err := layout.check(); err != nil {
		return err
	}
	m.layout = layout
	clear(m.views)
	return nil
}
