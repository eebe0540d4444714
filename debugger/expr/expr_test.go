package expr_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// bench returns a machine with a few values in it, and names for some.
func bench(t testing.TB) (*board.Machine, expr.Scope) {
	t.Helper()
	description, err := board.Open("c50")
	if err != nil {
		t.Fatal(err)
	}
	m, err := board.New(description)
	if err != nil {
		t.Fatal(err)
	}
	scope := expr.Scope{Image: new(loader.Image)}
	scope.Image.AddName("x", mem.Data, 0x300)
	scope.Image.AddName("c", mem.Data, 0x310)
	scope.Image.AddName("table", mem.Program, 0x900)
	for _, text := range []string{"ACC=-2", "AR1=0x8000", "data[x]=0xC000,5,0.5q15", "prog[table]=7", "io[4]=9", "data[c]=3", "C=1"} {
		if err := assign(m, scope, text); err != nil {
			t.Fatalf("%s: %v", text, err)
		}
	}
	return m, scope
}

func assign(m *board.Machine, scope expr.Scope, text string) error {
	assignment, err := scope.ParseAssignment(text)
	if err != nil {
		return err
	}
	return assignment.Apply(m)
}

func check(m *board.Machine, scope expr.Scope, text string) error {
	e, err := scope.Parse(text)
	if err != nil {
		return err
	}
	return e.Check(m)
}

func TestConditionsThatHold(t *testing.T) {
	m, scope := bench(t)
	for _, text := range []string{
		"0x1f == 1Fh && 1Fh == 31 && 31 == 11111b && 0b101 == 5 && 17q == 15 && 0100 == 100 && 1e3 == 1000 && 'A' == 65",
		"0.5q15 == 0x4000 && -1.0q15 == -32768 && 0.99999q15 == 0x7fff && 0.5q31 == 0x40000000",
		"1 + 2 * 3 == 7 && (1 + 2) * 3 == 9 && 1 << 2 + 1 == 8 && (1 | 2 & 0) == 1 && -7 / 2 == -3 && 7 % 4 == 3",
		"(0 ? 1 : 2) == 2 && !0 && (1 || 1 / 0) && ~0 == -1",
		"ACC == -2 && acc == 0xFFFFFFFE && $Acc < 0 && ACC > 0x80000000 && ACC >> 16 == 0xffff && (ACC & 0xffff) == 0xfffe",
		"data[x] == -0.5q15 && data[x] == 0xC000 && data[x] < 0 && abs(data[x]) == 0x4000 && unsigned(data[x]) > 0",
		"AR1 > 0x7000 && AR1 == -32768 && signed(AR1) < 0",
		"x == 0x300 && &x == x && data[x+1] == 5 && x[1] == 5 && *table == 7 && io[4] == 9 && DATA[x + 2] == 0x4000",
		"(data[x] << 16 | data[x+1]) == 0xC0000005",
		"data[c] == 3 && c == 1 && C == 1 && c + 1 == 0x311", "c",
		"cycles == 0 && instructions == 0 && PRD == 0xffff",
	} {
		if err := check(m, scope, text); err != nil {
			t.Errorf("%v", err)
		}
	}
}

func TestFailuresNameTheCause(t *testing.T) {
	m, scope := bench(t)
	for text, want := range map[string]string{
		"ACC == 5":                     "ACC is 0xfffffffe (4294967294, -2), not 0x00000005 (5)",
		"OV == 0 && data[x+1] < 2":     "data[x+1] is 0x0005 (5)",
		"data[x] == 1.0q15":            "-0.5q15",
		"data[x] == 0.5":               "as in 0.5q15",
		"ACC = 5":                      "to compare, write ==",
		"tabel":                        "did you mean table?",
		"FFh":                          "as in 0FFh",
		"1f":                           "for hexadecimal write 0x1f",
		"data[0x10000]":                "is not an address",
		"1 / OV":                       "division by zero",
		"(1":                           `expected ")" at the end`,
		"":                             "expected a number",
		"99999999999999999999":         "too large",
		strings.Repeat("(", 1_000_000): "nests more than",
		strings.Repeat("1+", 100_000):  "more than 10000 operands",
	} {
		if err := check(m, scope, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.30s: got %v, want %q", text, err, want)
		}
	}
}

func TestBadAssignmentsChangeNothing(t *testing.T) {
	m, scope := bench(t)
	for text, want := range map[string]string{
		"data[x]=1,0x10000": "does not fit",
		"data[x]=1.0q15":    "largest value is 0.99997q15",
		"ARP=8":             "holds 0 to 7",
		"ACC=1,2":           "only memory takes a list",
		"x=1":               "write data[x]",
		"data[0xffff]=1,2":  "run past",
		"cycles=1":          "cannot assign",
	} {
		if err := assign(m, scope, text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
	if err := errors.Join(assign(m, scope, "data[x+1] <<= 2"), check(m, scope, "data[x] == 0xC000 && data[x+1] == 20 && ACC == -2")); err != nil {
		t.Error(err)
	}
}

func TestEveryWordReadsBackFromItsQ15Text(t *testing.T) {
	for word := range 1 << 16 {
		text := expr.Word(uint16(word)).Format(expr.Format{Letter: 'q', Fraction: 15}) + "q15"
		e, err := expr.Scope{}.Parse(text)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := e.Word(nil); int(got) != word {
			t.Fatalf("%#x is %s, which reads back as %#x (%v)", word, text, got, err)
		}
	}
}

func FuzzExpression(f *testing.F) {
	for _, seed := range []string{"data[x+1] == -0.5q15 ? ACC>>3 : ~AR1", "data[x] = 1, 2", "*&x[2].a->b", "AR1 <<= 1e3 % 'a'", "abs(1.5) && !c"} {
		f.Add(seed)
	}
	m, scope := bench(f)
	f.Fuzz(func(t *testing.T, text string) {
		_ = assign(m, scope, text)
		e, err := scope.Parse(text)
		if syntax := new(expr.SyntaxError); err != nil {
			if !errors.As(err, &syntax) || syntax.Column < 1 || syntax.Column > len(text)+1 {
				t.Fatalf("%v has no column in the text", err)
			}
			return
		}
		if holds, err := e.Holds(m); err == nil && holds != (e.Check(m) == nil) {
			t.Fatal("Holds and Check disagree")
		}
		value, _ := e.Eval(m)
		for _, letter := range []byte("\x00xzdutocfq") {
			value.Format(expr.Format{Letter: letter, Fraction: 15})
		}
		e.Reads(m)
	})
}

func BenchmarkCondition(b *testing.B) {
	m, scope := bench(b)
	e, _ := scope.Parse("data[x+1] == 6 && ACC < 0")
	for b.Loop() {
		_, _ = e.Holds(m)
	}
}
