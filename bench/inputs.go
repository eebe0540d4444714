package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"github.com/c5xsim/c5xsim/internal/signals"
	"github.com/c5xsim/c5xsim/toolchain/asm"
)

// generate writes a file piece by piece: a child process would inherit this one's peak of memory.
func (b *bench) generate(name string, pieces int, piece func(i int) string) string {
	file := must(os.Create(b.path(name)))
	w := bufio.NewWriter(file)
	for i := range pieces {
		w.WriteString(piece(i))
	}
	check(w.Flush())
	check(file.Close())
	return file.Name()
}

// source has ten lines to a label, and a section for every 20,000 lines.
func (b *bench) source(lines int) string {
	random := rand.New(rand.NewPCG(1, 1))
	return b.generate(fmt.Sprint("lines", lines, ".asm"), lines/10, func(i int) (text string) {
		const labelsInSection = 2000
		if i%labelsInSection == 0 {
			text = fmt.Sprintf("\t.sect\t\"s%d\"\n", i)
		}
		return text + fmt.Sprintf("l%d:\tLACC\t%d,4\t; next\n\tADD\t*+,0,AR2\n\tLT\t*-\n\tMPY\t%[2]d\n\tAPAC\n\tSUB\t#%[2]d+1\n\tSACH\t*0+,1\n\tLAR\tAR3,#%d\n\tSPLK\t#1234h,*\n\tBCND\tl%d,GEQ\n",
			i, random.IntN(128), 256+random.IntN(9999), i-i%labelsInSection+random.IntN(labelsInSection))
	})
}

func (b *bench) sections(count int) string {
	return b.generate(fmt.Sprint("sections", count, ".asm"), count, func(i int) string {
		return fmt.Sprintf("\t.sect\t\"s%d\"\n\t.def\tf%[1]d\nf%[1]d\tB\tf%d\n", i, (i+1)%count)
	})
}

func (b *bench) assembled(source string) string {
	object := strings.TrimSuffix(source, ".asm") + ".obj"
	b.c5xsim("asm", source, object)()
	return object
}

// objects makes a ring of routines, each of which calls the next.
func (b *bench) objects(count int) (paths []string) {
	for i := range count {
		source := fmt.Sprintf("\t.global\tf%d,f%d\nf%[1]d\tCALL\tf%[2]d\n\tRET\n", i, (i+1)%count)
		object := must(must(asm.Source("m.asm", source, asm.Options{})).Object.Bytes())
		paths = append(paths, b.write(fmt.Sprintf("m%d_%d.obj", count, i), string(object)))
	}
	return paths
}

func (b *bench) library(members int) string {
	path := b.path(fmt.Sprint("m", members, ".lib"))
	b.c5xsim(append([]string{"ar", "-r", path}, b.objects(members)...)...)()
	return path
}

const countDown = "count\tMAR\t*,AR1\nloop\tADD\t#1\n\tBANZ\tloop\ndone\tRET\n"

// spec has cases that each go round a loop some number of times.
func (b *bench) spec(cases, turns int) string {
	b.write("count.asm", countDown)
	return b.generate(fmt.Sprint(cases, "x", turns, ".test.toml"), cases, func(i int) (text string) {
		if i == 0 {
			text = "program = 'count.asm'\n"
		}
		return text + fmt.Sprintf("[[case]]\nname = 'case %d'\nset = ['ACC = %[1]d', 'AR1 = %d']\ncall = 'count'\nexpect = ['ACC == %d']\n", i, turns-1, i+turns)
	})
}

// wav is noise.
func (b *bench) wav(rate, samples int) string {
	file := must(os.Create(b.path(fmt.Sprint(samples, "at", rate, ".wav"))))
	w, random := signals.NewSampleWriter(file, file.Name()), rand.New(rand.NewPCG(1, 1))
	for range samples {
		check(w.Put(int16(random.IntN(16000)-8000), float64(rate)))
	}
	check(w.Close())
	check(file.Close())
	return file.Name()
}
