package timer

import (
	"math/rand/v2"
	"testing"
)

// ticking is the timer as the manual words it, one cycle at a time.
type ticking struct {
	tim, prd, psc, tddr uint16
	stopped             bool
	pulses              uint64
}

func (t *ticking) tick() {
	switch {
	case t.stopped:
	case t.psc > 0:
		t.psc--
	case t.tim > 0:
		t.psc, t.tim = t.tddr, t.tim-1
	default:
		t.psc, t.tim = t.tddr, t.prd
		t.pulses++
	}
}

func (t *ticking) write(address, value uint16) {
	switch address {
	case TIM:
		t.tim = value
	case PRD:
		t.prd = value
	case TCR:
		t.tddr, t.stopped = value&15, value&tss != 0
		if value&trb != 0 {
			t.tim, t.psc = t.prd, t.tddr
		}
	}
}

func TestAgreesWithATickingTimer(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	timer, model := New(0), ticking{tim: 0xffff, prd: 0xffff}
	for now := uint64(1); now < 300_000; now++ {
		model.tick()
		if random.IntN(60) == 0 {
			address, value := uint16(TIM+random.IntN(3)), uint16(random.IntN(64))
			if address != TCR {
				value %= 7
			}
			timer.Write(address, value, now)
			model.write(address, value)
		}
		tim, psc, pulses := timer.Read(TIM, now), timer.Read(TCR, now)>>pscShift, timer.Output().Ticks(now)
		if tim != model.tim || psc != model.psc || pulses != model.pulses {
			t.Fatalf("cycle %d: TIM %d, PSC %d, %d pulses; want %+v", now, tim, psc, pulses, model)
		}
	}
}
