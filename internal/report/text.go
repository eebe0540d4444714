package report

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/debugger/trace"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain/disasm"
)

const (
	wordsPerRow    = 8
	shownFunctions = 10
)

// WriteText writes the report for people.
func (r *Report) WriteText(w io.Writer) error {
	var out bytes.Buffer
	r.writeStop(&out)
	r.writeRegisters(&out)
	for _, dump := range r.Dumps {
		r.writeDump(&out, dump)
	}
	if r.Profile != nil && r.Profile.Cycles > 0 {
		writeProfile(&out, r.Profile)
	}
	_, err := w.Write(out.Bytes())
	return err
}

func (r *Report) writeStop(out *bytes.Buffer) {
	m, pc := r.Machine, r.Machine.CPU.PC
	fmt.Fprintf(out, "stop   %s: %s", r.Stop.Reason, r.why())
	if r.Missed != "" {
		fmt.Fprintf(out, "; %s was not reached", plain.Text(r.Missed))
	}
	fmt.Fprintf(out, "\nat     %s\nnext   %s\n", rig.Place(r.Image, m, pc), r.next())
	fmt.Fprintf(out, "after  %s, %s: %s on %s at %.6g MHz\n", count(m.CPU.Cycles, "cycle"), count(m.CPU.Instructions, "instruction"),
		Duration(r.seconds()), plain.Text(m.Board().Name), m.Board().ClockHz/1e6)
}

func (r *Report) why() string {
	switch r.Stop.Reason {
	case board.Until:
		return "the address was reached"
	case board.Cycles:
		return "the cycles have run"
	case board.Halt:
		if r.Machine.CPU.Sleep() == cpu.Spinning {
			return "a branch to itself, with nothing to interrupt it"
		}
		return "IDLE, with nothing to wake it"
	case board.Input:
		return "the input is used up"
	case board.Faulted:
		return plain.Text(r.Stop.Err.Error())
	}
	return "by the user"
}

// next is the source line at PC, or else the instruction there.
func (r *Report) next() string {
	m, pc := r.Machine, r.Machine.CPU.PC
	if line, ok := r.Image.LineAt(pc, m.Peek); ok {
		if text := trace.NewSources(nil).Line(line.File, line.Line); text != "" {
			return plain.Line(strings.Join(strings.Fields(text), " "))
		}
	}
	name := func(space mem.Space, address uint16) string { return r.Image.NameAt(space, address, m.Peek) }
	return disasm.Decode(m.Peek(mem.Program, pc), m.Peek(mem.Program, pc+1)).Text(disasm.Names{Address: name})
}

func count(n uint64, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.FormatUint(n, 10) + " " + noun
}

// Duration spells a time on the chip to four figures.
func Duration(seconds float64) string {
	switch {
	case seconds >= 1000:
		return fmt.Sprintf("%.0f s", seconds)
	case seconds >= 1:
		return fmt.Sprintf("%.4g s", seconds)
	case seconds >= 1e-3:
		return fmt.Sprintf("%.4g ms", seconds*1e3)
	}
	return fmt.Sprintf("%.4g µs", seconds*1e6)
}

func (r *Report) writeRegisters(out *bytes.Buffer) {
	c := r.Machine.CPU
	out.WriteByte('\n')
	for _, wide := range []cpu.Register{cpu.ACC, cpu.ACCB, cpu.PREG} {
		fmt.Fprintf(out, "%-6s 0x%08x  %d\n", wide, c.Get(wide), int32(c.Get(wide)))
	}
	for _, status := range []cpu.Register{cpu.ST0, cpu.ST1, cpu.PMST} {
		fmt.Fprintf(out, "%-6s 0x%04x ", status, c.Get(status))
		for _, field := range cpu.Registers() {
			if field.IsField() && field.Parent() == status {
				fmt.Fprintf(out, " %s=%d", field, c.Get(field))
			}
		}
		out.WriteByte('\n')
	}
	for _, names := range []string{
		"AR0 AR1 AR2 AR3", "AR4 AR5 AR6 AR7", "TREG0 TREG1 TREG2 DBMR", "INDX ARCR BMAR GREG", "BRCR PASR PAER RPTC",
		"CBSR1 CBER1 CBSR2 CBER2", "CBCR IMR IFR SPC", "TIM PRD TCR", "PDWSR IOWSR CWSR",
	} {
		var cells []string
		for name := range strings.FieldsSeq(names) {
			register, _ := board.LookupRegister(name)
			cells = append(cells, fmt.Sprintf("%-6s 0x%04x", name, r.Machine.Get(register)))
		}
		out.WriteString(strings.Join(cells, "   ") + "\n")
	}
	out.WriteString("STACK ")
	for level := cpu.STACK0; level <= cpu.STACK7; level++ {
		fmt.Fprintf(out, " 0x%04x", c.Get(level))
	}
	out.WriteByte('\n')
}

func (r *Report) writeDump(out *bytes.Buffer, dump rig.Range) {
	out.WriteByte('\n')
	address := dump.Address
	for row := range slices.Chunk(dump.Words(r.Machine), wordsPerRow) {
		fmt.Fprintf(out, "%s 0x%04x ", dump.Space, address)
		for _, word := range row {
			fmt.Fprintf(out, " %04x", word)
		}
		if name := r.Image.NameAt(dump.Space, address, r.Machine.Peek); name != "" {
			fmt.Fprintf(out, "%*s  %s", 5*(min(dump.Count, wordsPerRow)-len(row)), "", name)
		}
		out.WriteByte('\n')
		address += wordsPerRow
	}
}

func writeProfile(out *bytes.Buffer, profile *trace.Profile) {
	share := func(cycles uint64) float64 { return 100 * float64(cycles) / float64(profile.Cycles) }
	fmt.Fprintf(out, "\n%12s %6s %12s %6s  function\n", "own cycles", "", "with callees", "")
	for _, f := range profile.Functions[:min(len(profile.Functions), shownFunctions)] {
		fmt.Fprintf(out, "%12d %5.1f%% %12d %5.1f%%  %s\n", f.Self, share(f.Self), f.Total, share(f.Total), f.Name)
	}
	fmt.Fprintf(out, "%12d %5.1f%% %19s  (idle)\n", profile.Idle, share(profile.Idle), "")
}
