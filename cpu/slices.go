package cpu

// walk is cells at even distances.
type walk struct{ cell, stride int }

// stretch is a part of a repeat in which the operand walks evenly.
type stretch struct {
	walk
	count int
}

// holds reports whether a walk from an address stays in range.
func (r *reach) holds(address, stride, count int) bool {
	end := address + stride*(count-1)
	return min(address, end) >= r.first && max(address, end) <= r.last
}

// performRepeat does all of a repeat, unless an operand would leave its range: then it changes
// nothing.
func (c *CPU) performRepeat(r *repeat) bool {
	if r.shape == onRegisters {
		c.performEach(&r.op, walk{}, walk{}, r.count)
		return true
	}
	var second walk
	if r.shape != onMemory {
		address := r.second.home
		if r.secondVia != direct {
			address = int(c.Reg[r.secondVia&31])
		}
		if !r.second.holds(address, 1, r.count) {
			return false
		}
		second = walk{r.second.origin + address, 1}
	}
	if !c.planStretches(r) {
		return false
	}
	for _, s := range c.stretches {
		switch {
		case r.shape == toSecond:
			c.copyCells(second, s.walk, s.count)
		case r.op.kind == kindStoreLatch:
			c.copyCells(s.walk, second, s.count)
		case !c.sumTaps(&r.op, s.walk, second.cell, s.count):
			c.performEach(&r.op, s.walk, second, s.count)
		}
		second.cell += s.count
	}
	return true
}

// planStretches works out where the direct or indirect operand goes, and leaves its AR at the end.
func (c *CPU) planStretches(r *repeat) bool {
	c.stretches = c.stretches[:0]
	if r.memoryVia == direct {
		c.stretches = append(c.stretches, stretch{walk{r.memory.origin + r.memory.home, 0}, r.count})
		return true
	}
	ar := &c.Reg[r.memoryVia&31]
	start := *ar
	for left := r.count; left > 0; {
		stride, count := c.evenSteps(&r.step, left)
		if !r.memory.holds(int(*ar), stride, count) {
			*ar = start
			return false
		}
		c.stretches = append(c.stretches, stretch{walk{r.memory.origin + int(*ar), stride}, count})
		*ar += uint16(stride * (count - 1))
		c.perform(&r.step, nil)
		left -= count
	}
	return true
}

// evenSteps returns how many of the next addresses lie evenly apart, and how far.
func (c *CPU) evenSteps(step *op, most int) (stride, count int) {
	stride = int(int16(step.step))
	switch step.kind {
	case kindStepReversed, kindStepReversedRing:
		return 0, 1
	case kindStepIndexed, kindStepIndexedRing:
		stride = int(int16(step.step * c.Reg[regINDX]))
	}
	if step.ring == 0 {
		return stride, most
	}
	switch distance := int(c.Reg[(step.ring+1)&31]) - int(c.Reg[step.ar&31]); {
	case distance == 0:
		return stride, 1
	case stride != 0 && distance%stride == 0 && distance/stride > 0:
		return stride, min(most, distance/stride+1)
	}
	return stride, most
}

// copyCells copies word by word, so that a move upward over itself repeats a pattern.
func (c *CPU) copyCells(to, from walk, count int) {
	if cells := c.memory.Cells; to.stride == 1 && from.stride == 1 && uint(to.cell-from.cell) >= uint(count) {
		copy(cells[to.cell:][:count], cells[from.cell:])
	} else {
		c.performEach(&op{kind: kindStoreLatch}, to, from, count)
	}
}

// sumTaps does a repeated MAC or MACD as one sum of products, if it can show that no addition
// overflows or that it would not matter. The last tap goes singly, to set C and the multiplier.
func (c *CPU) sumTaps(o *op, data walk, coefficient, count int) bool {
	moves := o.kind == kindTapMove
	if !moves && o.kind != kindTap || count < fewestTaps || o.scale < 1<<productShift || data.stride != -1 && (data.stride != 1 || moves) {
		return false
	}
	cells, last := c.memory.Cells, data.cell+data.stride*(count-1)
	low := min(data.cell, last)
	if moves && coefficient <= data.cell+1 && low < coefficient+count {
		return false
	}
	coefficients, samples := cells[coefficient:][:count], cells[low:][:count]
	sum, bound := dot(coefficients, samples, data.stride < 0)
	scale, waiting := o.scale>>productShift, c.product(o)
	reach := uint64(bound)<<16*uint64(scale) + magnitude(c.ACC) + magnitude(waiting)
	if reach >= signBit && (c.Overflow < signBit || o.saturate != 0) {
		return false
	}
	c.PREG = times(cells[last-data.stride], coefficients[count-2])
	c.ACC += waiting + (sum-c.PREG-times(cells[last], coefficients[count-1]))*scale
	if moves {
		copy(cells[low+2:], samples[1:])
	}
	c.latch = coefficients[count-1]
	c.perform(o, &cells[last])
	return true
}

func magnitude(value uint32) uint64 { return uint64(max(int64(int32(value)), -int64(int32(value)))) }
