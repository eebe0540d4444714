package coff

// numberSlots finds where each symbol will be in a table that also holds the auxiliary entries.
func (w *writer) numberSlots() {
	w.slots = make([]uint32, len(w.file.Symbols)+1)
	for i := range w.file.Symbols {
		w.slots[i+1] = w.slots[i] + 1
		if w.hasAux(&w.file.Symbols[i]) {
			w.slots[i+1]++
		}
	}
}

func (w *writer) hasAux(s *Symbol) bool {
	if s.Class == ClassFile {
		return w.file.Version != COFF2
	}
	return s.Aux != nil
}

// debugSlot returns the slot of the symbol that debug information refers to, or 0 if there is none.
func (w *writer) debugSlot(index int) uint32 {
	if index < 0 || index >= len(w.slots) {
		return 0
	}
	return w.slots[index]
}

// name puts a name in field if it fits, and otherwise in the string table.
func (w *writer) name(field []byte, name string) {
	if len(name) <= len(field) {
		copy(field, name)
		return
	}
	w.order.PutUint32(field[4:], uint32(4+len(w.strings)))
	w.strings = append(append(w.strings, name...), 0)
}

func (w *writer) symbols() {
	for i := range w.file.Symbols {
		w.symbol(i)
	}
	if len(w.strings) > 0 {
		w.order.PutUint32(w.next(4), uint32(4+len(w.strings)))
		w.out = append(w.out, w.strings...)
	}
}

func (w *writer) symbol(index int) {
	s := &w.file.Symbols[index]
	name, value, hasAux := s.Name, uint32(s.Value), w.hasAux(s)
	if s.Class == ClassFile {
		value = w.debugSlot(int(s.Value))
		if hasAux {
			name = ".file"
		}
	}
	e := w.next(symbolSize)
	w.name(e[:inlineName], name)
	w.order.PutUint32(e[8:], value)
	w.order.PutUint16(e[12:], uint16(s.Section))
	w.order.PutUint16(e[14:], uint16(s.Type))
	e[16] = byte(s.Class)
	if !hasAux {
		return
	}
	e[17] = 1
	if s.Class == ClassFile {
		w.name(w.next(symbolSize)[:inlineFileName], s.Name)
		return
	}
	w.aux(w.next(symbolSize), s.auxKind(), s.Aux, index)
}

func (w *writer) aux(e []byte, kind auxKind, a *Aux, index int) {
	put16, put32 := w.order.PutUint16, w.order.PutUint32
	switch kind {
	case auxSection:
		put32(e, a.Size)
		put16(e[4:], a.Relocations)
		put16(e[6:], a.Lines)
	case auxBlock:
		put16(e[4:], a.Line)
		put16(e[6:], a.Lines)
		put32(e[8:], a.FrameSize)
		put32(e[12:], w.debugSlot(a.End))
	case auxFunction, auxTag:
		put32(e, w.debugSlot(a.Tag))
		put32(e[4:], a.Size)
		put32(e[8:], uint32(w.linesOfFunction[index]))
		put32(e[12:], w.debugSlot(a.End))
	case auxVariable:
		put32(e, w.debugSlot(a.Tag))
		put32(e[4:], a.Size)
		for i, n := range a.Dimensions {
			put16(e[8+2*i:], n)
		}
	}
}
