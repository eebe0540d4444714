package debugger

import (
	"cmp"
	"context"
	"errors"
	"math"
	"slices"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
)

// The bounds of the history. Past them it forgets its oldest part.
const (
	MaxSnapshots    = 256
	MaxEdits        = 192      // moments at which the user changed the machine
	MaxJournalBytes = 64 << 20 // of recorded input
)

const (
	// sliceCycles is how far the machine runs between snapshots: far enough that they cost a few
	// percent, near enough that a replay is instant.
	sliceCycles = 1 << 21
	// A machine that mostly sleeps replays at once, and needs a snapshot only after this much work.
	leastWork = 1 << 16
)

var errReplayStuck = errors.New("the recorded run cannot be replayed")

type checkpoint struct {
	*board.Snapshot
	work uint64 // cycles not spent idle
	edit bool   // replay cannot reach this state: the user made it
}

// history moves a machine through time.
type history struct {
	machine     *board.Machine
	checkpoints []checkpoint // by cycle, and never empty
	frontier    uint64       // the furthest cycle reached
	edited      bool         // since the last move
	replaying   bool
	notify      func(replaying bool)
}

func newHistory(machine *board.Machine) *history {
	machine.Record()
	h := &history{machine: machine, frontier: machine.CPU.Cycles}
	h.mark(false)
	return h
}

func (h *history) now() uint64   { return h.machine.CPU.Cycles }
func (h *history) first() uint64 { return h.checkpoints[0].Cycle() }
func (h *history) work() uint64  { return h.now() - h.machine.IdleCycles() }

func (h *history) describe() History {
	described := History{First: h.first(), Last: h.frontier, Snapshots: len(h.checkpoints), Bytes: h.machine.JournalSize()}
	for _, c := range h.checkpoints {
		described.Bytes += c.Size()
	}
	return described
}

// upTo counts the checkpoints at or before a cycle.
func (h *history) upTo(cycle uint64) int {
	i, found := slices.BinarySearchFunc(h.checkpoints, cycle, func(c checkpoint, cycle uint64) int {
		return cmp.Compare(c.Cycle(), cycle)
	})
	if found {
		i++
	}
	return i
}

// noteEdit drops the future. The snapshot waits for the next move, since edits come in groups.
func (h *history) noteEdit() {
	h.machine.Diverge()
	h.checkpoints = slices.Delete(h.checkpoints, h.upTo(h.now()), len(h.checkpoints))
	h.frontier, h.edited = h.now(), true
}

// settle must precede a move.
func (h *history) settle() {
	if h.edited {
		h.edited = false
		h.mark(true)
	}
}

// mark makes the present a checkpoint.
func (h *history) mark(edit bool) {
	i := h.upTo(h.now())
	if i > 0 && h.checkpoints[i-1].Cycle() == h.now() {
		if !edit {
			return
		}
		i--
		h.checkpoints = slices.Delete(h.checkpoints, i, i+1)
	}
	h.checkpoints = slices.Insert(h.checkpoints, i, checkpoint{h.machine.Snapshot(), h.work(), edit})
	if len(h.checkpoints) > MaxSnapshots {
		h.thin()
	}
	if h.now() == h.frontier {
		h.forgetOldest()
	}
}

// thin drops the checkpoint that leaves the smallest gap for its distance from the present.
func (h *history) thin() {
	victim, least := 0, math.Inf(1)
	for i := 1; i < len(h.checkpoints); i++ {
		c, next := h.checkpoints[i], h.frontier
		if i+1 < len(h.checkpoints) {
			next = h.checkpoints[i+1].Cycle()
		}
		gap := float64(next - h.checkpoints[i-1].Cycle())
		if loss := gap / math.Abs(float64(c.Cycle())-float64(h.now())); loss < least && !c.edit {
			victim, least = i, loss
		}
	}
	h.checkpoints = slices.Delete(h.checkpoints, victim, victim+1)
}

func (h *history) forgetOldest() {
	edits := 0
	for _, c := range h.checkpoints[1:] {
		if c.edit {
			edits++
		}
	}
	for len(h.checkpoints) > 1 && (edits > MaxEdits || h.machine.JournalSize() > MaxJournalBytes) {
		if h.checkpoints[1].edit {
			edits--
		}
		h.checkpoints = slices.Delete(h.checkpoints, 0, 1)
		h.machine.Trim(h.checkpoints[0].Snapshot)
	}
}

// run goes forward by at most one slice, to the limit or an earlier stop. It does not pass a
// checkpoint, which may hold an edit: call redoEdit next.
func (h *history) run(ctx context.Context, limit uint64) board.Stop {
	i := h.upTo(h.now())
	last := h.checkpoints[i-1]
	if h.now()-last.Cycle() >= sliceCycles && h.work()-last.work >= leastWork {
		h.mark(false)
		return h.run(ctx, limit)
	}
	limit = min(limit, h.now()+sliceCycles-(h.now()-last.Cycle())%sliceCycles)
	if i < len(h.checkpoints) {
		limit = min(limit, h.checkpoints[i].Cycle())
	}
	if h.announce() {
		limit = min(limit, h.frontier)
	}
	stop := h.machine.Run(ctx, board.Goal{Cycle: limit})
	h.frontier = max(h.frontier, h.now())
	return stop
}

// step goes forward by one instruction; call redoEdit next.
func (h *history) step() board.Stop {
	before := h.now()
	// A step from IDLE sleeps first, and must not sleep through a change that the user made.
	for _, c := range h.checkpoints[h.upTo(before):] {
		if c.work != h.work() {
			break
		}
		if c.edit && h.machine.CPU.Asleep != cpu.Awake {
			return h.machine.Run(context.Background(), board.Goal{Cycle: c.Cycle()})
		}
	}
	h.announce()
	stop := h.machine.Step()
	h.frontier = max(h.frontier, h.now())
	if h.now()/sliceCycles != before/sliceCycles && h.nextEdit(before) == nil {
		h.mark(false)
	}
	return stop
}

// announce tells observers whether what follows is a repeat, and returns the same.
func (h *history) announce() bool {
	if replaying := h.now() < h.frontier; replaying != h.replaying {
		h.replaying = replaying
		if h.notify != nil {
			h.notify(replaying)
		}
	}
	return h.replaying
}

// nextEdit returns the first edit that a move from a cycle to the present has reached, or nil.
func (h *history) nextEdit(from uint64) *checkpoint {
	if from >= h.checkpoints[len(h.checkpoints)-1].Cycle() {
		return nil
	}
	for i := h.upTo(from); i < len(h.checkpoints) && h.checkpoints[i].Cycle() <= h.now(); i++ {
		if h.checkpoints[i].edit {
			return &h.checkpoints[i]
		}
	}
	return nil
}

// redoEdit repeats the change that the user made here, if a move from a cycle has met one.
func (h *history) redoEdit(from uint64) (redone bool, err error) {
	edit := h.nextEdit(from)
	if edit == nil {
		return false, nil
	}
	return true, h.machine.Rewind(edit.Snapshot)
}

// replay goes forward to the first instruction boundary at or after a cycle, whatever stops
// lie on the way.
func (h *history) replay(cycle uint64) error {
	for h.now() < cycle {
		before := h.now()
		if h.run(context.Background(), cycle); h.now() == before {
			h.step()
		}
		if h.now() == before {
			return errReplayStuck
		}
		if _, err := h.redoEdit(before); err != nil {
			return err
		}
	}
	return nil
}

// seek goes to a cycle between first and frontier.
func (h *history) seek(cycle uint64) error {
	nearest := h.checkpoints[h.upTo(cycle)-1]
	if h.now() > cycle || h.now() < nearest.Cycle() {
		if err := h.machine.Rewind(nearest.Snapshot); err != nil {
			return err
		}
	}
	return h.replay(cycle)
}

// approach goes to a checkpoint about span cycles before end, with none between the two. It
// leaves others on the way, ever closer together, which makes the next approach quick.
func (h *history) approach(end, span uint64) error {
	for {
		nearest := h.checkpoints[h.upTo(end-1)-1]
		if err := h.seek(nearest.Cycle()); err != nil {
			return err
		}
		gap := end - h.now()
		if gap <= 2*span {
			return nil
		}
		if err := h.replay(end - max(span, gap/32)); err != nil {
			return err
		}
		if h.now() < end {
			h.mark(false)
		} else {
			span = 4 * max(span, gap/32) // one long instruction covers the place aimed at
		}
	}
}
