package regress

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/regress/internal/reference"
	"github.com/c5xsim/c5xsim/regress/internal/spec"
)

// T is the part of [testing.T] that a Machine reports to. Property-test libraries have it too.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

type noTest struct{}

func (noTest) Helper()               {}
func (noTest) Errorf(string, ...any) {}
func (noTest) Fatalf(string, ...any) {}

// DefaultLimit is the number of cycles after which a run that has not ended fails.
const DefaultLimit = spec.DefaultLimit

// Machine is a loaded board for one test. Its texts are in the expression language of specs.
//
// An expectation that does not hold goes to the test's Errorf. Anything else that goes wrong,
// such as an unknown symbol or a routine that never returns, goes to Fatalf. Without a test,
// as in an Example, [Machine.Err] tells of both, and after the second kind the methods do nothing.
type Machine struct {
	// Limit is the most cycles that one Call, RunTo or Run may take.
	Limit uint64
	// Tolerance is how far ExpectWords lets a word lie from the expected one.
	Tolerance int

	t         T
	driver    *driver // nil once something fatal has happened
	wiring    board.Wiring
	connected bool // wiring has been connected since the last reset
	last      *ending
	err       error
}

func newMachine(t T) *Machine {
	if t == nil {
		t = noTest{}
	}
	return &Machine{Limit: DefaultLimit, t: t}
}

// Start builds a program from files, for a C50, and returns a machine with it loaded. t may be nil.
func Start(t T, files ...string) *Machine {
	m := newMachine(t)
	m.t.Helper()
	program, err := Load(Source{Files: files})
	if err == nil {
		m.driver, err = newDriver(program)
	}
	m.fatal(err)
	return m
}

// Start returns a new machine with the program loaded. t may be nil.
func (p *Program) Start(t T) *Machine {
	m := newMachine(t)
	m.t.Helper()
	var err error
	m.driver, err = newDriver(p)
	m.fatal(err)
	return m
}

// Err returns everything that has gone wrong, or nil.
func (m *Machine) Err() error { return m.err }

// Board gives the simulated hardware itself, for instance to attach a device.
func (m *Machine) Board() *board.Machine {
	if m.driver == nil {
		return nil
	}
	return m.driver.machine
}

func (m *Machine) fatal(err error) {
	if err != nil {
		m.t.Helper()
		m.driver, m.err = nil, errors.Join(m.err, err)
		m.t.Fatalf("%v", err)
	}
}

// try does something, unless the machine has been given up. An error, about subject, is fatal.
// What do returns apart from that is an expectation that was not met.
func (m *Machine) try(subject string, do func(*driver) (unmet string, err error)) {
	if m.driver == nil {
		return
	}
	switch unmet, err := do(m.driver); {
	case err != nil:
		m.t.Helper()
		m.fatal(fmt.Errorf("%s: %w", subject, err))
	case unmet != "":
		if m.t.Helper(); m.last != nil {
			unmet += "\nstopped: " + m.driver.where(*m.last)
		}
		m.err = errors.Join(m.err, errors.New(unmet))
		m.t.Errorf("%s", unmet)
	}
}

// Reset puts the machine back as it was loaded, with nothing connected. It is far quicker than Start.
func (m *Machine) Reset() {
	m.t.Helper()
	m.wiring, m.connected, m.last = board.Wiring{}, false, nil
	m.try("reset", func(d *driver) (string, error) { return "", d.reset() })
}

// Set makes assignments such as "AR1 = x" and "data[x] = 1, 2, 3", in order.
func (m *Machine) Set(assignments ...string) {
	m.t.Helper()
	for _, text := range assignments {
		m.try(text, func(d *driver) (string, error) { return "", d.assign(text) })
	}
}

// Put gives a value to a register, a status field, a word such as "data[x]" or a C variable.
func (m *Machine) Put(target string, value int64) {
	m.t.Helper()
	m.Set(target + " = " + strconv.FormatInt(value, 10))
}

// Write fills memory from a symbol, an address in data memory, or SPACE[ADDRESS].
func (m *Machine) Write(address string, words ...int16) {
	m.t.Helper()
	m.try(address, func(d *driver) (string, error) { return "", d.fill(address, recast[uint16](words)) })
}

// Read returns so many words from an address, which is as for Write.
func (m *Machine) Read(address string, count int) (words []int16) {
	m.t.Helper()
	m.try(address, func(d *driver) (string, error) {
		block, err := d.sized(address, count)
		if err == nil {
			words = recast[int16](block.Words(d.machine))
		}
		return "", err
	})
	return words
}

func recast[To, From int16 | uint16](words []From) []To {
	converted := make([]To, len(words))
	for i, word := range words {
		converted[i] = To(word)
	}
	return converted
}

// Value evaluates an expression. Words of memory, ACC, ACCB and PREG are signed; addresses and
// the registers that hold them are not. In it, cycles counts from the start of the last run.
func (m *Machine) Value(expression string) (number int64) {
	m.t.Helper()
	m.try(expression, func(d *driver) (string, error) {
		e, err := d.scope.Parse(expression)
		if err != nil {
			return "", err
		}
		value, err := e.Eval(d.machine)
		number = value.Int()
		return "", err
	})
	return number
}

// Expect states that expressions hold. In them, cycles counts from the start of the last run.
func (m *Machine) Expect(expressions ...string) {
	m.t.Helper()
	for _, text := range expressions {
		m.try(text, func(d *driver) (string, error) {
			e, err := d.parseExpectation(text)
			if err != nil {
				return "", err
			}
			return d.unmet(e), nil
		})
	}
}

// ExpectWords states what memory holds from an address, which is as for Write.
func (m *Machine) ExpectWords(address string, want ...int16) {
	m.t.Helper()
	m.try(address, func(d *driver) (string, error) {
		block, err := d.sized(address, len(want))
		if len(want) == 0 {
			err = errors.New("no words are expected")
		}
		if err != nil {
			return "", err
		}
		comparison := reference.Comparison{Want: reference.List(recast[uint16](want)), Tolerance: m.Tolerance}
		d.compareBlock(block, &comparison)
		return comparison.Finish()
	})
}

// Call runs a subroutine to its return, and puts PC back where it was.
func (m *Machine) Call(routine string) {
	m.t.Helper()
	m.run("call "+routine, spec.Call, routine)
}

// RunTo runs until an address is next to execute. A second RunTo the same one goes round once.
func (m *Machine) RunTo(address string) {
	m.t.Helper()
	m.run("run to "+address, spec.Until, address)
}

// RunFor runs for a number of cycles, or until the program halts or its input is used up.
func (m *Machine) RunFor(cycles uint64) {
	m.t.Helper()
	m.run("run", spec.ForCycles, strconv.FormatUint(min(cycles, math.MaxInt64), 10)) // expressions are int64
}

// Run runs until the program halts or its input is used up.
func (m *Machine) Run() {
	m.t.Helper()
	m.run("run", spec.ToEnd, "")
}

// ExpectFault runs, and states that the program faults with a message that contains some text.
func (m *Machine) ExpectFault(text string) {
	m.t.Helper()
	m.try("run", func(*driver) (string, error) {
		if err := m.pursue(spec.ToEnd, ""); err != nil {
			return "", err
		}
		return m.last.unlikeFault(text), nil
	})
}

func (m *Machine) run(subject string, goal spec.Goal, operand string) {
	m.t.Helper()
	m.try(subject, func(d *driver) (string, error) {
		if err := m.pursue(goal, operand); err != nil || m.last.reached() {
			return "", err
		}
		return "", fmt.Errorf("%s\nstopped: %s", m.last.miss(), d.where(*m.last))
	})
}

func (m *Machine) pursue(goal spec.Goal, operand string) error {
	m.driver.markOrigin()
	target, err := m.driver.aim(goal, operand)
	if err == nil {
		m.last = new(m.driver.pursue(context.Background(), target, m.Limit))
	}
	return err
}
