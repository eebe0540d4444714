package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/google/go-dap"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/regress"
)

const slowBoard = `chip = "c51"
[[memory]]
at = ["prog:0"]
words = 0x10000
wait_states = 2
[[memory]]
at = ["data:0"]
words = 0x10000
wait_states = 2
`

func (b *bench) run(w workload, more ...string) trial {
	return b.c5xsim(append([]string{"run"}, w.flags(more...)...)...)
}

func (b *bench) core() {
	heading("workload", "ns an instruction", "million cycles a second", "with the timer", "with wait states")
	slow := b.write("slow.toml", slowBoard)
	for _, w := range loadWorkloads() {
		trials := []trial{b.run(w)}
		if !w.hasOwnInterrupts() {
			trials = append(trials, b.run(w, each("--set", timerInterrupt)...), b.run(w, "--board", slow))
		}
		costs := rounds(b.runs, trials...)
		seconds := costs[0].least().cpu.Seconds()
		cells := []string{w.name, fmt.Sprintf("%.1f", seconds*1e9/float64(w.instructions)), fmt.Sprintf("%.0f", float64(w.cycles)/seconds/1e6), "", ""}
		for i, c := range costs[1:] {
			cells[3+i] = c.over(costs[0], cpuTime)
		}
		row(cells...)
	}
}

// unhit are a breakpoint and a watchpoint that no workload reaches.
var unhit = []string{"break *0x7ff0", "watch data[0x7d]"}

// zeroed is the memory that workloads take to be clear, which --check must be told.
var zeroed = []string{"data[0x61] = 0" + strings.Repeat(",0", 30), "data[0x100] = 0" + strings.Repeat(",0", 0x3ff), "data[0x800] = 0" + strings.Repeat(",0", 0x3ff)}

func (b *bench) doors() {
	heading("workload", "debug", "DAP", "test", "Go API", "--profile", "--lcov", "--check")
	for _, w := range loadWorkloads() {
		spec := b.write("w.test.toml", fmt.Sprintf("program = [%q, %q]\nboard = %q\n[[case]]\nname = 'w'\nlimit = 1e10\nset = [%q]\nuntil = 'done'\nexpect = [%q]\n",
			w.files[0], w.files[1], workloadBoard, w.preset(), w.checksum))
		debug := slices.Concat([]string{"debug", "--batch"}, w.flags(each("--ex", unhit)...), []string{"--ex", "continue"})
		c := rounds(b.runs, b.run(w), b.c5xsim(debug...), b.throughEditor(w), b.c5xsim("test", spec),
			b.run(w, "--profile", b.path("w.pprof")), b.run(w, "--lcov", b.path("w.info")), b.run(w, append(each("--set", zeroed), "--check")...),
			func() cost { return timeCall(func() { w.run() }) }, func() cost { return timeCall(w.throughAPI) })
		row(w.name, c[1].over(c[0], cpuTime), c[2].over(c[0], cpuTime), c[3].over(c[0], cpuTime), c[8].over(c[7], cpuTime), c[4].over(c[0], cpuTime), c[5].over(c[0], cpuTime), c[6].over(c[0], cpuTime))
	}
}

func (w workload) throughAPI() {
	m := must(regress.Load(regress.Source{Files: w.files, Board: workloadBoard})).Start(nil)
	m.Limit = 1e10
	m.Set(w.preset())
	m.RunTo("done")
	m.Expect(w.checksum)
	check(m.Err())
}

func (b *bench) throughEditor(w workload) trial {
	launch := fmt.Sprintf(`{"args": %s, "commands": %s}`, must(json.Marshal(w.flags())), must(json.Marshal(unhit)))
	return func() cost {
		process := b.command("dap")
		to, from := must(process.StdinPipe()), bufio.NewReader(must(process.StdoutPipe()))
		ask := func(command, arguments string) {
			check(dap.WriteBaseMessage(to, fmt.Appendf(nil, `{"seq": 1, "type": "request", "command": %q, "arguments": %s}`, command, arguments)))
		}
		return timeProcess(process, func() {
			ask("launch", launch)
			ask("configurationDone", "{}")
			for stopped := false; !stopped; {
				stopped = bytes.Contains(must(dap.ReadBaseMessage(from)), []byte(`"reason":"breakpoint"`))
			}
			check(to.Close())
		})
	}
}

func (b *bench) reverse() {
	ctx, w := context.Background(), loadWorkloads()[0]
	w.passes = 0xffff
	c := rounds(b.runs, func() cost {
		m := w.open().Machine
		return timeCall(func() { m.Run(ctx, board.Goal{Cycle: 1e7}) })
	}, func() cost {
		r := w.open()
		d := debugger.New(r.Machine, r.Image)
		check(d.GoToCycle(ctx, 1e9).Err)
		return timeCall(func() { check(d.Resume(ctx, debugger.StepInstruction, debugger.Backward).Err) })
	})
	heading("workload", "ten million cycles", "reverse-stepi after a billion", "ratio")
	row(w.name, milliseconds(c[0].least().cpu), milliseconds(c[1].least().cpu), c[1].over(c[0], cpuTime))
}
