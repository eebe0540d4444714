package board

import (
	"github.com/c5xsim/c5xsim/board/internal/clock"
	"github.com/c5xsim/c5xsim/board/internal/serial"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/mem"
)

// bufferBase is the data address of the SARAM that a buffered port uses.
const bufferBase = 0x800

// portWires joins a serial port to the rest of the machine.
type portWires struct {
	m       *Machine
	port    *serial.Port
	index   int
	outside bool // the codec or the link is at its far end
}

func (m *Machine) outsidePort() *portWires { return &m.ports[m.board.serial.port] }

func (w *portWires) interrupt(transmit bool) cpu.Interrupt {
	return cpu.RINT + cpu.Interrupt(2*w.index) + cpu.Interrupt(bit(transmit))
}

func (w *portWires) Interrupt(transmit bool, now uint64) { w.m.request(w.interrupt(transmit), now) }

func (w *portWires) Edge(now, n uint64) uint64 {
	switch m := w.m; {
	case w.outside && m.board.serial.codec:
		return m.codecEdge(now, n)
	case w.outside && m.isLinked():
		return clock.Edge(now, linkDivider, n)
	}
	return Never
}

func (w *portWires) Sent(word serial.Word, now uint64) {
	if w.outside && !w.m.board.serial.codec {
		w.m.linkTakes(word, now, true)
	}
}

// Lost is no news while the program has yet to read anything from the far end.
func (w *portWires) Lost(now uint64) {
	if !w.outside || w.m.state.Flow.Reading || !w.port.Listening() {
		w.m.overrun(w.index, now)
	}
}

func (w *portWires) Load(offset uint16) uint16 {
	return w.m.CPU.PeekThrough(mem.OVLY, mem.Data, bufferBase+offset)
}

func (w *portWires) Store(offset, value uint16) {
	w.m.CPU.PokeThrough(mem.OVLY, mem.Data, bufferBase+offset, value)
}

func (w *portWires) Arbitrate(now uint64) { w.m.CPU.YieldBuffer(now) }

func (w *portWires) plan() { w.m.plan(firstPort+source(w.index), w.port.Next()) }

func (w *portWires) fire(now uint64) {
	if w.port.NextControlCycle() == now {
		w.changeControl(now, func() { w.port.Fire(now, w) })
		return
	}
	w.port.Fire(now, w)
	w.plan()
}

func (w *portWires) read(offset uint16, now uint64) uint16 {
	if offset == serial.DRR && w.outside {
		w.m.noteRead(now)
	}
	return w.port.Read(offset, now, w)
}

func (w *portWires) write(offset, value uint16, now uint64) {
	if offset == serial.SPC {
		w.changeControl(now, func() { w.port.Write(offset, value, now, w) })
		return
	}
	w.port.Write(offset, value, now, w)
	w.plan()
}

// changeControl wraps a change of the port's control register, which may start or stop its peer.
func (w *portWires) changeControl(now uint64, change func()) {
	m := w.m
	if w.outside && m.board.serial.codec && !w.isFramed() {
		m.state.Codec.SkipTo(m.masterTicks(now))
	}
	change()
	if w.outside {
		m.tendLink(now)
	}
	m.planSerial()
}

// isFramed reports whether frame pulses from the far end would do anything.
func (w *portWires) isFramed() bool { return w.port.Listening() || w.port.TakesFrames() }

// hasFuture reports whether the port will yet wake the CPU or move words to or from a stream.
func (w *portWires) hasFuture() bool {
	m, p := w.m, w.port
	framed := w.outside && m.agenda.due[farEnd] != Never
	sends, stores := p.Autobuffering()
	if framed && p.Listening() && !m.holdsInput() && m.hasMoreInput() && (m.CPU.CanWake(w.interrupt(false)) || stores && m.wiring.In != nil) {
		return true
	}
	if p.NextControlCycle() != Never {
		return true
	}
	if !p.Pending() || p.Next() == Never && (!framed || !p.TakesFrames()) {
		return false
	}
	heard := w.outside && m.wiring.Out != nil && (!sends || !m.state.Flow.Ended)
	return heard || m.CPU.CanWake(w.interrupt(true)) && p.Transmit.Fresh || m.CPU.CanWake(w.interrupt(false)) && p.HearsItself()
}

func (m *Machine) planSerial() {
	m.ports[0].plan()
	m.ports[1].plan()
	m.planFarEnd()
}

func (m *Machine) planFarEnd() {
	switch {
	case m.board.serial.codec && m.outsidePort().isFramed():
		m.plan(farEnd, m.masterCycle(m.state.Codec.Next()))
	case !m.board.serial.codec && m.isLinked():
		m.plan(farEnd, m.state.Link.At)
	default:
		m.agenda.due[farEnd] = Never
	}
}

func (m *Machine) fireFarEnd(now uint64) {
	w := m.outsidePort()
	if m.board.serial.codec {
		m.fireCodec(w, now)
	} else {
		m.fireLink(w, now)
	}
	if m.state.Flow.Ended && m.hasDrained(now) {
		m.stopFor(Input, nil)
	}
	w.plan()
	m.planFarEnd()
}

func (w *portWires) runsInIdle2() bool {
	return w.port.RunsInIdle2() && (!w.outside || !w.m.board.TimerClocksCodec())
}

// pauseSerial is IDLE2. The far end waits with its port, so that no input is lost.
func (m *Machine) pauseSerial(cycles uint64) {
	for _, w := range m.ports {
		if w.runsInIdle2() {
			continue
		}
		w.port.Pause(cycles)
		if w.outside {
			m.state.CodecOrigin += cycles
			clock.Delay(&m.state.Link.At, cycles)
		}
	}
}
