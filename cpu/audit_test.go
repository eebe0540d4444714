package cpu_test

import (
	"slices"
	"testing"

	"github.com/c5xsim/c5xsim/cpu"
)

// findingLog keeps every finding in order.
type findingLog []cpu.Finding

func (*findingLog) Inspect(*cpu.Step)            {}
func (*findingLog) InspectPeripheral(cpu.Access) {}

func (log *findingLog) Report(finding cpu.Finding) {
	*log = append(*log, cpu.Finding{Kind: finding.Kind, Register: finding.Register})
}

func TestDecodersReportWhatTheyUse(t *testing.T) {
	pending := func(register cpu.Register) findingLog {
		return findingLog{{Kind: cpu.LateRegister, Register: register}}
	}
	unwrittenRead := findingLog{{Kind: cpu.UnwrittenRead}}
	pool := machinePool{}
	for code, expected := range map[string]findingLog{
		"SAMM AR2; SAR AR2,0":        pending(cpu.AR2),
		"SAMM AR1; CMPR 0":           pending(cpu.AR1),
		"SAMM ARCR; CMPR 0":          pending(cpu.ARCR),
		"SAMM AR1; BANZ l,*; l: NOP": pending(cpu.AR1),
		"SAMM TREG1; SATL":           pending(cpu.TREG1),
		"SAMM TREG2; BITT 0":         pending(cpu.TREG2),
		"MACD 0,1":                   unwrittenRead,
		"MADD 1":                     unwrittenRead,
		"DMOV 1":                     unwrittenRead,
		"LACL #80h; SAMM GREG; LAR AR1,#8000h; SACL *; LACL #0; SAMM GREG; NOP; LACC *": nil,
		"INTR 9; RPT #7; PUSH":        nil,
		"INTR 9; POP":                 {{Kind: cpu.StackUnderflow}},
		"PUSH; INTR 9; POP":           nil,
		"RPT #8; PSHD 0":              {{Kind: cpu.StackOverflow}},
		"RPT #7; PSHD 0; RPT #7; POP": nil,
	} {
		c := example{before: "ACC=3 @300=1 p@12=be3a", code: code}.parse(t)
		m := pool.loadCase(t, c)
		var actual findingLog
		m.CPU.Audit(&actual)
		c.runAndCheck(t, m, "checked")
		if m.CPU.Audit(nil); !slices.Equal(actual, expected) {
			t.Errorf("%s: findings %+v, expected %+v", code, actual, expected)
		}
	}
}
