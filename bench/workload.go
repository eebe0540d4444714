package main

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/mem"
)

// workload is a program that makes a number of passes, set at data 60h, and then reaches done
// with a checksum at 7Eh and 7Fh.
type workload struct {
	name                 string
	files                []string
	passes               uint64
	cycles, instructions uint64
	checksum             string // as an expression
}

const (
	workloadBoard      = "c51"
	wantedInstructions = 80e6
)

// timerInterrupt has the timer enter a handler that counts at data 1000h, every 2,000 cycles.
var timerInterrupt = []string{
	"prog[8] = 0x7980, 0x40",
	"prog[0x40] = 0xbc20, 0x6900, 0xb801, 0x9000, 0xbe3a", // LDP, LACL, ADD, SACL, RETE
	"PRD = 1999", "TIM = 1999", "IMR = 8", "INTM = 0",
}

// loadWorkloads runs each for long enough to learn its size and its checksum.
func loadWorkloads() (all []workload) {
	folder := must(filepath.Abs("bench/workloads"))
	for _, source := range must(filepath.Glob(filepath.Join(folder, "*.asm"))) {
		w := workload{name: strings.TrimSuffix(filepath.Base(source), ".asm"), files: []string{source, filepath.Join(folder, "workloads.cmd")}, passes: 10}
		w.passes = w.passes * wantedInstructions / w.run().CPU.Instructions
		m := w.run()
		w.cycles, w.instructions = m.CPU.Cycles, m.CPU.Instructions
		w.checksum = fmt.Sprintf("data[0x7e] == %d && data[0x7f] == %d", m.Peek(mem.Data, 0x7e), m.Peek(mem.Data, 0x7f))
		all = append(all, w)
	}
	return all
}

// hasOwnInterrupts is true of a workload that has no room for timerInterrupt.
func (w workload) hasOwnInterrupts() bool { return strings.HasPrefix(w.name, "serial") }

func (w workload) preset() string { return fmt.Sprint("data[0x60] = ", w.passes) }

func (w workload) open(set ...string) *rig.Rig {
	return must(rig.Open(rig.Options{Files: w.files, Board: workloadBoard, Set: slices.Concat(set, []string{w.preset()})}))
}

// run runs it within this process.
func (w workload) run(set ...string) *board.Machine {
	r := w.open(set...)
	check(r.Run(context.Background(), must(r.ParseGoal("done", "")), nil).Err)
	return r.Machine
}

// flags are those with which run or debug does the same, and fails if the checksum is wrong.
func (w workload) flags(more ...string) []string {
	return slices.Concat(w.files, []string{"-q", "--board", workloadBoard, "--set", w.preset(), "--until", "done", "--expect", w.checksum}, more)
}

func each(flag string, values []string) (flags []string) {
	for _, value := range values {
		flags = append(flags, flag, value)
	}
	return flags
}
