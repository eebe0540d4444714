package board

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/board/internal/serial"
	"github.com/c5xsim/c5xsim/mem"
)

// Peripheral is one unit as it stands now, decoded for people.
type Peripheral struct {
	Name      string
	Summary   string // what it is doing
	Registers []PeripheralRegister
}

// PeripheralRegister is a register in data space.
type PeripheralRegister struct {
	Name           string
	Address, Value uint16
	Fields         []Field // from the high bits down
}

// Field is a part of a register.
type Field struct {
	Name  string
	Value uint16
}

// Peripherals decodes the timer, the ports and the codec, as far as the board has them.
func (m *Machine) Peripherals() []Peripheral {
	all := []Peripheral{m.decode("timer", m.describeTimer(), timerRegisters, serialRegisters-timerRegisters)}
	for i, w := range m.ports {
		first := [...]int{serial.Standard: tdmRegisters, serial.TDM: tdmRegisters, serial.Buffered: bufferedRegisters}[w.port.Kind]
		if i == 0 {
			first = serialRegisters
		}
		if w.port.Kind != serial.Absent {
			all = append(all, m.decode(m.portName(i), w.port.Describe(), first, int(w.port.Kind.Registers())))
		}
	}
	if m.board.chip.hostPort {
		all = append(all, m.decode("host port", fmt.Sprintf("the host's address is 0x%04x", m.state.Host.Address), hostRegisters, 1))
	}
	if m.board.serial.codec {
		all = append(all, Peripheral{Name: "codec", Summary: m.describeCodec()})
	}
	return all
}

func (m *Machine) portName(index int) string {
	if index == 0 {
		return "serial port"
	}
	return [...]string{serial.Standard: "second serial port", serial.TDM: "TDM port", serial.Buffered: "buffered serial port"}[m.board.chip.secondPort]
}

func (m *Machine) decode(name, summary string, first, count int) Peripheral {
	unit := Peripheral{Name: name, Summary: summary}
	for _, r := range peripheralRegisters[first:][:count] {
		value := m.Peek(mem.Data, r.address)
		unit.Registers = append(unit.Registers, PeripheralRegister{r.name, r.address, value, fieldsOf(r.fields, value)})
	}
	return unit
}

// fieldsOf splits a value by a layout such as "-:4 Soft PSC:4", which starts at bit 15. A field
// has one bit unless it says otherwise, and "-" is unused.
func fieldsOf(layout string, value uint16) (fields []Field) {
	low := 16
	for field := range strings.FieldsSeq(layout) {
		name, digits, _ := strings.Cut(field, ":")
		width, _ := strconv.Atoi(digits)
		width = max(width, 1)
		if low -= width; name != "-" {
			fields = append(fields, Field{name, value >> low & (1<<width - 1)})
		}
	}
	return fields
}

func (m *Machine) describeTimer() string {
	if !m.state.Timer.Running() {
		return "stopped"
	}
	return fmt.Sprintf("period %d cycles (%.1f Hz), next at cycle %d",
		m.tout.Period, m.board.ClockHz/float64(m.tout.Period), m.nextPulse(m.CPU.Cycles))
}

func (m *Machine) describeCodec() string {
	c := &m.state.Codec
	if m.board.TimerClocksCodec() && !m.state.Timer.Running() {
		return "no clock; " + c.Describe()
	}
	return fmt.Sprintf("%.1f Hz out, %.1f Hz in; %s", m.codecRate(c.Transmit.Period()), m.codecRate(c.InputPeriod()), c.Describe())
}
