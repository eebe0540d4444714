// Package timer is the on-chip timer (SPRU056D 9-9 to 9-12). It never counts: it keeps the
// cycle of its next pulse, and works TIM and PSC out from that when they are read.
package timer

import "github.com/c5xsim/c5xsim/board/internal/clock"

// The data addresses of the registers.
const (
	TIM = 0x24
	PRD = 0x25
	TCR = 0x26
)

const (
	tddrMask = 0x000f
	tss      = 0x0010
	trb      = 0x0020
	pscShift = 6
	writable = 0x0c00 | tss | tddrMask
)

// Timer is plain data. Its counters are as they stood at cycle Since.
type Timer struct {
	Count, Prescale uint16 // TIM and PSC
	Reload, Control uint16 // PRD, and the bits of TCR that keep what is written
	Since           uint64
	Pulses          uint64 // on TOUT, up to Since
}

// New returns a timer that is reset at the given cycle.
func New(now uint64) Timer { return Timer{Count: 0xffff, Reload: 0xffff, Since: now} }

// Running reports whether TSS is clear.
func (t *Timer) Running() bool { return t.Control&tss == 0 }

func (t *Timer) divider() uint64 { return uint64(t.Control&tddrMask) + 1 }

// Output is the train of pulses on TOUT, each of which requests TINT. It holds until the next Write.
func (t *Timer) Output() clock.Clock {
	out := clock.Clock{Count: t.Pulses, At: clock.Never, Period: t.divider() * (uint64(t.Reload) + 1)}
	if t.Running() {
		out.At = t.Since + uint64(t.Count)*t.divider() + uint64(t.Prescale) + 1
	}
	return out
}

// at returns the timer as it stands at a later cycle.
func (t Timer) at(now uint64) Timer {
	if now <= t.Since {
		return t
	}
	switch elapsed := now - t.Since; {
	case !t.Running():
	case elapsed <= uint64(t.Prescale):
		t.Prescale -= uint16(elapsed)
	default:
		out := t.Output()
		t.Pulses = out.Ticks(now)
		left := out.Cycle(t.Pulses) - now - 1
		t.Count, t.Prescale = uint16(left/t.divider()), uint16(left%t.divider())
	}
	t.Since = now
	return t
}

// Read gives a register's value at a cycle.
func (t *Timer) Read(address uint16, now uint64) uint16 {
	switch address {
	case TIM:
		return t.at(now).Count
	case PRD:
		return t.Reload
	}
	return t.Control | t.at(now).Prescale<<pscShift
}

// Write stores to a register at a cycle.
func (t *Timer) Write(address, value uint16, now uint64) {
	*t = t.at(now)
	switch address {
	case TIM:
		t.Count = value
	case PRD:
		t.Reload = value
	case TCR:
		t.Control = value & writable
		if value&trb != 0 {
			t.Count, t.Prescale = t.Reload, value&tddrMask
		}
	}
}

// Force is Write for a debugger: it also sets PSC, so that TCR reads back as given.
func (t *Timer) Force(address, value uint16, now uint64) {
	t.Write(address, value, now)
	if address == TCR && value&trb == 0 {
		t.Prescale = value >> pscShift & tddrMask
	}
}

// Pause stops the timer's clock for some cycles from now, as IDLE2 does.
func (t *Timer) Pause(now, cycles uint64) {
	*t = t.at(now)
	t.Since += cycles
}
