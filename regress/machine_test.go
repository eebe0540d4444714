package regress_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/regress"
)

const routines = `        .bss    x,4
copy    IN      60h,1
        OUT     60h,2
        B       copy
spin    NOP
        B       spin
wrong   .word   0BFFFh, 0
`

func start(t *testing.T) *regress.Machine {
	program, err := regress.Load(regress.Source{Files: []string{"r.asm"}, FS: fstest.MapFS{"r.asm": {Data: []byte(routines)}}})
	if err != nil {
		t.Fatal(err)
	}
	return program.Start(nil)
}

func TestPortsAndMemory(t *testing.T) {
	m := start(t)
	m.FeedPort(1, 5, -6)
	out := m.CapturePort(2)
	m.Run()
	m.Write("x", 1, 2, 3)
	m.Tolerance = 1
	m.ExpectWords("x", 2, 2, 2)
	if m.Reset(); m.Err() != nil || !slices.Equal(out.Words, []int16{5, -6}) || m.Read("x", 1)[0] != 0 {
		t.Errorf("sent %v; %v", out.Words, m.Err())
	}
}

func TestNothingPassesByAccident(t *testing.T) {
	for want, use := range map[string]func(*regress.Machine){
		"ACC is 0x00000000":   func(m *regress.Machine) { m.Expect("ACC == 1") },
		"nowhere":             func(m *regress.Machine) { m.Call("nowhere") },
		"does not depend":     func(m *regress.Machine) { m.Expect("x") },
		"is an assignment":    func(m *regress.Machine) { m.Expect("ACC = 1") },
		"which is the limit":  func(m *regress.Machine) { m.Limit = 1000; m.Call("spin") },
		"there was none":      func(m *regress.Machine) { m.FeedPort(1); m.ExpectFault("undefined") },
		"is 0x0000 (0), not ": func(m *regress.Machine) { m.ExpectWords("x", 0, 7) },
	} {
		m := start(t)
		if use(m); m.Err() == nil || !strings.Contains(m.Err().Error(), want) {
			t.Errorf("got %v, want %q", m.Err(), want)
		}
	}
}
