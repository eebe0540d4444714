package rig_test

import (
	"context"
	"encoding/binary"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// runRandom fills memory with random words and runs them, starting afresh at each stop.
func runRandom(t *testing.T, boardName string, seed uint64, wiring rig.Wiring, observers rig.Observers) string {
	r, err := rig.Open(rig.Options{Board: boardName, Wiring: wiring})
	if err != nil {
		t.Fatal(err)
	}
	defer r.Discard()
	m, random := r.Machine, rand.New(rand.NewPCG(seed, 0))
	for address := range loader.SpaceSize {
		m.Poke(mem.Program, uint16(address), uint16(random.Uint32()))
	}
	if err := r.Observe(observers); err != nil {
		t.Fatal(err)
	}
	for range 150 {
		r.Run(context.Background(), board.Goal{Cycle: m.CPU.Cycles + 3000}, nil)
		m.Set(board.Register(cpu.PC), random.Uint32()>>(16+random.IntN(5)))
	}
	if err := r.Commit(); err != nil {
		t.Fatal(err)
	}
	if profile := r.Profile(); profile != nil && profile.Cycles != m.CPU.Cycles {
		t.Errorf("the profile has %d of %d cycles", profile.Cycles, m.CPU.Cycles)
	}
	if observers.Check && len(r.Findings()) == 0 {
		t.Error("the checks found nothing wrong with random words")
	}
	state := binary.AppendUvarint(nil, m.CPU.Cycles)
	for _, register := range board.Registers() {
		state = binary.AppendUvarint(state, uint64(m.Get(register)))
	}
	return fmt.Sprintf("%x", state)
}

func TestRandomWordsRunAlikeOnEveryBoardUnderEveryObserver(t *testing.T) {
	for i, boardName := range board.Builtin() {
		t.Run(boardName, func(t *testing.T) {
			t.Parallel()
			seed, dir := uint64(i)+*firstSeed, t.TempDir()
			in := func(name string) string { return filepath.Join(dir, name) }
			plain := rig.Wiring{Interrupts: []string{"int1/777"}}
			want := runRandom(t, boardName, seed, plain, rig.Observers{})
			recorded := rig.Wiring{Interrupts: plain.Interrupts, VCD: in("vcd"), PortsOut: []string{"0x50=" + in("port")}, PinsOut: []string{"xf=" + in("xf")}}
			for name, got := range map[string]string{
				"trace":   runRandom(t, boardName, seed, plain, rig.Observers{Trace: os.DevNull}),
				"profile": runRandom(t, boardName, seed, plain, rig.Observers{Profile: in("profile"), LCOV: in("lcov")}),
				"check":   runRandom(t, boardName, seed, plain, rig.Observers{Check: true}),
				"all":     runRandom(t, boardName, seed, recorded, rig.Observers{Trace: in("trace"), TraceCycles: "5000:9000", Profile: in("profile"), Check: true, Save: in("state")}),
			} {
				if got != want {
					t.Errorf("seed %d ends otherwise under %s:\n%s\n%s", seed, name, got, want)
				}
			}
		})
	}
}

var firstSeed = flag.Uint64("seed", 1, "the seed of the first board's random words")
