package trace_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/google/pprof/profile"

	"github.com/c5xsim/c5xsim/debugger/trace"
	"github.com/c5xsim/c5xsim/internal/rig"
)

const nested = `start lar ar1,#99
 mar *,ar1
loop call outer
 banz loop
done b done
outer call inner
 ret
inner rpt #9
 nop
 ret
unused retc eq`

// overlays calls two routines that run at the same address, the first once and the second twice.
const overlays = ` .mmregs
 lar ar1,#300h
 mar *,ar1
copy .macro from|lacc #from|rpt #3|tblr *+|sbrk 4|lacc #4000h|rpt #3|tblw *+|.endm
 copy first_load|call first
 copy second_load|call second|call second
done b done
 .sect "one"|.label first_load
first nop|add #1|add #1|ret
 .sect "two"|.label second_load
second nop|sub #1|sub #1|ret`

func counted(t *testing.T, source string, cycles uint64) *rig.Rig {
	r := open(t, source)
	r.Machine.CPU.StartCounting()
	run(r, cycles)
	return r
}

func summary(p *trace.Profile) string {
	var parts []string
	for _, f := range p.Functions {
		parts = append(parts, fmt.Sprintf("%s %d/%d", f.Name, f.Self, f.Total))
	}
	return strings.Join(parts, ", ")
}

func TestProfileCountsEveryCycleUnderItsCallers(t *testing.T) {
	r := counted(t, nested, 1e6)
	p := trace.NewProfile(r.Machine, r.Image)
	if got := summary(p); p.Cycles != r.Machine.CPU.Cycles || !strings.Contains(got, "inner 1600/1600") || !strings.Contains(got, "outer 800/2400") {
		t.Errorf("%d cycles of %d: %s", p.Cycles, r.Machine.CPU.Cycles, got)
	}
	var file bytes.Buffer
	if err := p.Write(&file); err != nil {
		t.Fatal(err)
	}
	read, err := profile.Parse(&file)
	if err != nil {
		t.Fatal(err)
	}
	stacks := map[string]int64{}
	for _, sample := range read.Sample {
		var stack string
		for _, location := range sample.Location {
			stack += fmt.Sprintf("%s:%d ", location.Line[0].Function.Name, location.Line[0].Line)
		}
		stacks[stack] += sample.Value[2]
	}
	if stacks["inner:9 outer:6 start:3 "] != 1000 {
		t.Errorf("the repeated NOP should have 1000 cycles: %v", stacks)
	}
}

func TestAHandlerIsAFunctionOfItsOwn(t *testing.T) {
	r := counted(t, ` .mmregs|.sect "vectors"|.space 8*16|b tick|.text
start ldp #0|splk #9999,PRD|splk #20h,TCR|splk #8,IMR|clrc intm
wait idle|b wait
tick add #1|rete`, 1e6)
	p := trace.NewProfile(r.Machine, r.Image)
	for _, f := range p.Functions {
		if f.Total != f.Self {
			t.Errorf("%s is charged for a handler", f.Name)
		}
	}
	if !strings.Contains(summary(p), "tick ") || p.Idle < p.Cycles*9/10 || p.Cycles != r.Machine.CPU.Cycles {
		t.Errorf("%s; %d of %d idle", summary(p), p.Idle, p.Cycles)
	}
}

func TestOverlaysAreToldApart(t *testing.T) {
	r := counted(t, overlays, 1e6)
	cycles := map[string]uint64{}
	for _, f := range trace.NewProfile(r.Machine, r.Image).Functions {
		cycles[f.Name] = f.Self
	}
	if cycles["first"] == 0 || cycles["second"] != 2*cycles["first"] {
		t.Error(cycles)
	}
}

func lcov(t *testing.T, coverage *trace.Coverage) string {
	var out strings.Builder
	if err := coverage.WriteLCOV(&out); err != nil {
		t.Fatal(err)
	}
	return strings.ReplaceAll(out.String(), "\n", " ")
}

func TestCoverageAddsUpRuns(t *testing.T) {
	var coverage trace.Coverage
	for range 2 {
		r := counted(t, nested, 1e6)
		coverage.Add(r.Image, r.Machine)
	}
	got := lcov(t, &coverage)
	for _, want := range []string{"SF:t.asm ", "FN:6,outer ", "FNDA:200,inner ", "BRDA:4,0,0,198 BRDA:4,0,1,2 BRDA:11,0,0,- ", "DA:1,2 ", "DA:3,200 ", "DA:11,0 LF:11 "} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %s", want, got)
		}
	}
	if hit, total := coverage.Lines(); hit != 10 || total != 11 {
		t.Errorf("%d of %d lines", hit, total)
	}
}

func TestCoverageCountsAMacroAndItsCalls(t *testing.T) {
	var coverage trace.Coverage
	r := counted(t, "twice .macro|nop|nop|.endm|twice|twice\ndone b done|twice", 1000)
	coverage.Add(r.Image, r.Machine)
	if got := lcov(t, &coverage); !strings.Contains(got, "DA:2,2 DA:3,2 DA:5,1 DA:6,1 ") || !strings.Contains(got, "DA:8,0 ") {
		t.Error(got)
	}
}
