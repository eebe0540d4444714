package main

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// cost is what one run took.
type cost struct {
	cpu, wall time.Duration
	memory    int64 // the most bytes resident, or 0 if the system does not say
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%.1f ms", d.Seconds()*1e3) }

// trial makes one run.
type trial func() cost

// series is what a trial cost in each round.
type series []cost

// rounds takes the trials in turn, so that a busy machine slows them alike.
func rounds(count int, trials ...trial) []series {
	all := make([]series, len(trials))
	for range count {
		for i, trial := range trials {
			all[i] = append(all[i], trial())
		}
	}
	return all
}

// least has the shortest times of the series.
func (s series) least() cost {
	best := s[0]
	for _, c := range s {
		best.cpu, best.wall = min(best.cpu, c.cpu), min(best.wall, c.wall)
	}
	return best
}

func cpuTime(c cost) float64  { return c.cpu.Seconds() }
func wallTime(c cost) float64 { return c.wall.Seconds() }
func memory(c cost) float64   { return float64(c.memory) }

// over is the median of the ratios within each round. On a shared machine that is far steadier
// than the ratio of the least times, which one lucky run decides.
func (s series) over(base series, measure func(cost) float64) string {
	ratios := make([]float64, len(s))
	for round := range s {
		ratios[round] = measure(s[round]) / measure(base[round])
	}
	slices.Sort(ratios)
	return fmt.Sprintf("%.2f", ratios[len(ratios)/2])
}

func (b *bench) command(args ...string) *exec.Cmd { return exec.Command(b.path("c5xsim"), args...) }

// c5xsim is a trial of a whole process.
func (b *bench) c5xsim(args ...string) trial {
	return func() cost { return timeProcess(b.command(args...), func() {}) }
}

func timeProcess(process *exec.Cmd, meanwhile func()) cost {
	var complaint bytes.Buffer
	process.Stderr = &complaint
	started := time.Now()
	check(process.Start())
	meanwhile()
	if err := process.Wait(); err != nil {
		check(fmt.Errorf("%.200s: %w\n%.2000s", process, err, &complaint))
	}
	state := process.ProcessState
	return cost{state.UserTime() + state.SystemTime(), time.Since(started), peakMemory(state)}
}

// timeCall times work within this process.
func timeCall(work func()) cost {
	started := time.Now()
	work()
	took := time.Since(started)
	return cost{cpu: took, wall: took}
}

func heading(cells ...string) {
	row(cells...)
	fmt.Println("|" + strings.Repeat(" --- |", len(cells)))
}

func row(cells ...string) { fmt.Println("| " + strings.Join(cells, " | ") + " |") }
