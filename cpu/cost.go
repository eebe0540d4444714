package cpu

import "github.com/c5xsim/c5xsim/cpu/isa"

// placing says where an instruction's operands lie. Moves have the source first; MAC and its
// kin have the coefficient first.
type placing uint8

const (
	firstSARAM placing = 1 << iota
	firstOffChip
	secondSARAM
	secondOffChip
	firstWithCode  // in the SARAM block that the instruction runs from
	secondWithCode // likewise
	together       // both in one SARAM block

	always      placing = 0
	allTogether         = firstWithCode | secondWithCode | together
)

// price is the cycles of n executions without wait states: each*n + fixed, plus turnaround if
// the instruction lies off the chip.
type price struct {
	when                    placing
	each, fixed, turnaround int8
}

// tariff is the prices of a class. The last whose placing holds applies.
type tariff struct{ once, repeated []price }

func (in *instruction) placing() placing {
	var p placing
	for i, operand := range in.buses {
		switch operand {
		case dualAccess:
		case externalBus:
			p |= firstOffChip << (2 * i)
		case in.codeBus:
			p |= firstSARAM<<(2*i) | firstWithCode<<i
		default:
			p |= firstSARAM << (2 * i)
		}
	}
	if p&firstSARAM != 0 && in.buses[0] == in.buses[1] {
		p |= together
	}
	return p
}

// findTimingRow returns the last row of the instruction's class that its operands satisfy.
func (in *instruction) findTimingRow() *price {
	t := &tariffs[in.Form.Class]
	prices := t.once
	if in.Repetitions > 1 && t.repeated != nil {
		prices = t.repeated
	}
	p, i := in.placing(), len(prices)-1
	for prices[i].when&^p != 0 {
		i--
	}
	return &prices[i]
}

func (in *instruction) price() price {
	found := *in.findTimingRow()
	if in.Repetitions > 1 && tariffs[in.Form.Class].repeated == nil {
		found.each, found.fixed = found.fixed, 0
	}
	return found
}

func (in *instruction) isStandardBranch() bool {
	return in.Form.Class == isa.ClassVIII || in.Form.Class == isa.ClassX
}

// countFetches includes the two words that a taken branch fetches and discards.
func (in *instruction) countFetches() int {
	return int(in.words + 2*bit(in.isStandardBranch() && in.Taken))
}

// cost is the cycles of the instruction that has just been performed.
func (in *instruction) cost() int {
	p := in.price()
	cycles := int(p.each)*in.Repetitions + int(p.fixed)
	if in.isStandardBranch() && !in.Taken {
		cycles -= 2
	}
	if in.codeBus == externalBus {
		cycles += int(p.turnaround) + in.countFetches()*in.fetchWaits
	}
	return cycles + in.waits
}

// touch notes count accesses of one operand. Under RPT the first repetition decides the price.
func (in *instruction) touch(b bus, use use, waits, count int) {
	in.waits += waits * count
	if b == bufferBus {
		in.bufferAccesses += use.countAccesses() * count
	}
	if use&write != 0 && in.words == 1 && b != in.codeBus {
		in.wrote = b
	}
	if in.done != 0 {
		return
	}
	in.buses[in.operands&1] = b
	in.operands++
	// A read clashes with the write of the instruction before, on the same bus [6-8].
	if use&read != 0 && b != dualAccess && b == in.clashes {
		in.waits++
		in.clashes = dualAccess
	}
}
