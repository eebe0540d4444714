package main

import (
	"fmt"
	"os/exec"
	"runtime"
	"strings"
)

func (b *bench) startup() {
	goBuild(b.path("empty.exe"), b.write("empty.go", "package main\n\nfunc main() {}\n"))
	c := rounds(40*b.runs, func() cost { return timeProcess(exec.Command(b.path("empty.exe")), func() {}) },
		b.c5xsim("run", "programs/crc/crc.asm", "programs/crc/crc.cmd"))
	heading("an empty Go program", "building and running programs/crc", "ratio")
	row(fmt.Sprintf("%.2f ms", c[0].least().wall.Seconds()*1e3), fmt.Sprintf("%.2f ms", c[1].least().wall.Seconds()*1e3), c[1].over(c[0], wallTime))
}

func (b *bench) audio() {
	const seconds = 120
	heading("program on dsk50", "input", "time for two minutes of sound", "times the real chip")
	for _, job := range []struct {
		program string
		rate    int
	}{{"echo", 8000}, {"fir", 7716}, {"fir", 44100}} {
		c := rounds(b.runs, b.filter(job.program, b.wav(job.rate, seconds*job.rate)))[0].least()
		row(job.program, fmt.Sprint(job.rate, " Hz"), milliseconds(c.cpu), fmt.Sprintf("%.0f", seconds/c.cpu.Seconds()))
	}
}

func (b *bench) filter(program, input string) trial {
	stem := "programs/" + program + "/" + program
	return b.c5xsim("run", stem+".asm", stem+".cmd", "-q", "--board", "dsk50", "--in", input, "--out", b.path("out.wav"))
}

func (b *bench) cases() {
	small, single := b.c5xsim("test", b.spec(10_000, 1)), b.c5xsim("run", b.write("one.asm", countDown), "-q", "--set", "AR1 = 1", "--until", "done")
	c := rounds(b.runs, small, func() (sum cost) {
		for range 200 {
			sum.wall += single().wall
		}
		return sum
	})
	heading("10,000 small cases", "200 run processes", "ratio")
	row(milliseconds(c[0].least().wall), milliseconds(c[1].least().wall), c[0].over(c[1], wallTime))

	long, cores := b.spec(2000, 50_000), fmt.Sprint(runtime.NumCPU())
	c = rounds(b.runs, b.c5xsim("test", long, "-j", "1"), b.c5xsim("test", long, "-j", cores))
	fmt.Println()
	heading("2,000 longer cases, one at a time", cores+" at a time", "speed-up")
	row(milliseconds(c[0].least().wall), milliseconds(c[1].least().wall), c[0].over(c[1], wallTime))
}

func (b *bench) scaling() {
	heading("job", "size", "time", "ten times the size: time", "memory")
	for _, job := range []struct {
		name string
		size int
		make func(size int) trial
	}{
		{"asm: lines, a tenth of them labelled", 200_000, func(n int) trial { return b.c5xsim("asm", b.source(n), b.path("out.obj")) }},
		{"link: sections", 2000, func(n int) trial { return b.link(b.assembled(b.sections(n))) }},
		{"link: objects", 1000, func(n int) trial { return b.link(b.write(fmt.Sprint(n, ".cmd"), strings.Join(b.objects(n), "\n"))) }},
		{"link: library members", 1000, func(n int) trial { return b.link("-u", "f0", b.library(n)) }},
		{"ar -r: members", 1000, func(n int) trial { return b.c5xsim("ar", "-r", b.library(n), b.objects(1)[0]) }},
		{"dump -t -d: lines", 20_000, func(n int) trial { return b.c5xsim("dump", "-t", "-d", b.assembled(b.source(n))) }},
		{"dis: lines", 20_000, func(n int) trial { return b.c5xsim("dis", b.assembled(b.source(n))) }},
		{"test: cases", 10_000, func(n int) trial { return b.c5xsim("test", b.spec(n, 1)) }},
		{"run: samples", 200_000, func(n int) trial { return b.filter("echo", b.wav(8000, n)) }},
		{"plot --spectrum: samples", 500_000, func(n int) trial { return b.c5xsim("plot", "-s", b.wav(8000, n)) }},
		{"run --trace: cycles", 200_000, func(n int) trial {
			return b.c5xsim("run", "programs/crc/crc.asm", "programs/crc/crc.cmd", "-q", "--set", "prog[done+1] = start", "--cycles", fmt.Sprint(n), "--trace", "-")
		}},
	} {
		c := rounds(b.runs, job.make(job.size), job.make(10*job.size))
		row(job.name, fmt.Sprint(job.size), milliseconds(c[0].least().cpu), c[1].over(c[0], cpuTime), c[1].over(c[0], memory))
	}
}

func (b *bench) link(inputs ...string) trial {
	return b.c5xsim(append([]string{"link", "-o", b.path("out.out"), "-m", b.path("out.map")}, inputs...)...)
}
