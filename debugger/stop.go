package debugger

import (
	"errors"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/debugger/expr"
)

// ErrOutermost is the error for finishing a frame that nothing called.
var ErrOutermost = errors.New("nothing called this frame, so it has nowhere to return to")

// Reason says why the machine stopped.
type Reason uint8

// The reasons.
const (
	Arrived        Reason = iota // the motion is complete
	Triggered                    // by the breakpoints in Stop.Hits
	Halted                       // in IDLE or a branch to itself, with nothing left to interrupt it
	InputEnded                   // the input is used up
	Paused                       // the context was cancelled
	Faulted                      // see Stop.Err
	StartOfHistory               // going back, there is no earlier moment
	Refused                      // nothing moved: see Stop.Err
)

// Stop is the outcome of a motion.
type Stop struct {
	Reason Reason
	Hits   []Hit
	Err    error
}

// Hit is a breakpoint that stopped the machine. Going forwards, a watchpoint stops after the
// instruction that sets it off, and going backwards before it.
type Hit struct {
	Breakpoint *Breakpoint
	Site       Site  // of a breakpoint in code
	Err        error // its condition could not be evaluated

	Interrupt cpu.Interrupt // that was caught

	// The rest is for watchpoints.
	Word     Range      // the word accessed; it has no words for a register or an expression
	Write    bool       // rather than a read
	Old, New expr.Value // before and after the instruction, whichever way time runs
	By       uint16     // the address of the instruction
}

func failed(err error) Stop { return Stop{Reason: Faulted, Err: err} }

// outcome decides whether a forward move ends the motion.
func (d *Debugger) outcome(a arrival) (stop Stop, ends bool) {
	if a.Reason == board.Faulted {
		return failed(a.Err), true
	}
	if hits := d.count(append(a.behind, a.here...)); len(hits) > 0 {
		return Stop{Reason: Triggered, Hits: hits}, true
	}
	switch a.Reason {
	case board.Halt:
		return Stop{Reason: Halted}, true
	case board.Input:
		return Stop{Reason: InputEnded}, true
	case board.Interrupted:
		return Stop{Reason: Paused}, true
	}
	return Stop{}, false
}
