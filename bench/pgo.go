package main

import (
	"context"
	"os"
	"runtime/pprof"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/regress"
	"github.com/c5xsim/c5xsim/toolchain/asm"
)

// writeProfile profiles a little of every job that users wait for.
func (b *bench) writeProfile() {
	ctx, workloads := context.Background(), loadWorkloads()
	source, sound, spec := b.source(1_000_000), b.wav(44100, 10_000_000), b.spec(30_000, 1)
	file := must(os.Create("cmd/c5xsim/default.pgo"))
	check(pprof.StartCPUProfile(file))

	for _, w := range workloads {
		if w.hasOwnInterrupts() {
			w.run()
			continue
		}
		w.run(timerInterrupt...)
		r := w.open()
		check(r.Observe(rig.Observers{Trace: os.DevNull}))
		r.Run(ctx, board.Goal{Cycle: 200_000}, nil)
		r.Discard()
	}
	for _, stem := range []string{"programs/fir/fir", "programs/echo/echo"} {
		r := must(rig.Open(rig.Options{
			Files: []string{stem + ".asm", stem + ".cmd"}, Board: "dsk50",
			In: sound, Out: b.path("out.wav"),
		}))
		r.Run(ctx, board.Goal{Cycle: board.Never}, nil)
		r.Discard()
	}
	must(asm.File(source, asm.Options{}))
	must(must(regress.Find("programs", spec)).Run(ctx, regress.Options{}))

	pprof.StopCPUProfile()
	check(file.Close())
}
