package cpu_test

import (
	"encoding/binary"
	"math/rand/v2"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/cpu/internal/proggen"
	"github.com/c5xsim/c5xsim/mem"
)

// irregularBoard has what the built-in boards lack: mirrors across spaces, READY wait states,
// external ROM, global memory, unmapped ranges and, once attached, a device.
const irregularBoard = `
name = "irregular"
chip = "c51"
[[memory]]
at = ["prog:0x8000", "data:0x8000"]
words = 0x3000
wait_states = 1
[[memory]]
at = ["prog:0", "data:0x1000"]
words = 0x3000
[[memory]]
type = "rom"
at = ["prog:0xb000", "data:0xb000"]
words = 0x1800
[[memory]]
at = ["data:0xe000"]
words = 0x1000
global = true
[[memory]]
at = ["io:0x48"]
words = 0x10
wait_states = 2
`

const deviceAddress = 0x4000

var listBoards = sync.OnceValues(func() (boards []*board.Description, err error) {
	files := fstest.MapFS{"irregular.toml": {Data: []byte(irregularBoard)}}
	for _, name := range append(board.Builtin(), "irregular.toml", "irregular.toml") {
		description, err := board.OpenFS(files, name)
		if err != nil {
			return nil, err
		}
		boards = append(boards, description)
	}
	return boards, nil
})

func newMachine(t *testing.T, description *board.Description) *board.Machine {
	m, err := board.New(description)
	requireNoError(t, err)
	if description.Name == "irregular" {
		requireNoError(t, m.Attach(mem.Data, deviceAddress, 8, &hashingDevice{machine: m}))
	}
	return m
}

// hashingDevice returns values that depend on the address and cycle of every earlier access.
type hashingDevice struct {
	machine *board.Machine
	hash    uint16
}

func (d *hashingDevice) Read(address uint16, cycle uint64) uint16 {
	d.hash = 31*d.hash + address + uint16(cycle)
	return d.hash
}

func (d *hashingDevice) Write(address, value uint16, cycle uint64) {
	if d.Read(address^value, cycle)%8 == 0 {
		d.machine.Raise(cpu.INT2, cycle+uint64(value%4))
	}
}

func (d *hashingDevice) State() []byte { return binary.BigEndian.AppendUint16(nil, d.hash) }

func (d *hashingDevice) SetState(state []byte) error {
	d.hash = binary.BigEndian.Uint16(state)
	return nil
}

// output is a word or sample that the machine sent; a sample has no cycle.
type output struct {
	value uint16
	cycle uint64
}

type outputLog []output

type sampleSink struct{ log *outputLog }

func (s sampleSink) Put(sample int16, _ float64) error { return s.log.Put(uint16(sample), 0) }

func (log *outputLog) Put(value uint16, cycle uint64) error {
	*log = append(*log, output{value, cycle})
	return nil
}

// Endless inputs.
type (
	sampleSource struct{ count int16 }
	portSource   struct{ count uint16 }
	pinSource    struct{ count, period uint64 }
)

func (s *sampleSource) Rate() float64 { return 100_000 }

func (s *sampleSource) Next(float64) (int16, error) {
	s.count++
	return s.count * 1237, nil
}

func (s *portSource) Next() (uint16, error) {
	s.count++
	return s.count * s.count, nil
}

func (s *pinSource) Next() (cycle uint64, high bool, err error) {
	s.count++
	return s.count * s.period, s.count%2 == 0, nil
}

// newWiring returns a seed's connections, with each input at its start. The periodic NMI keeps a
// waiting program from stopping as halted.
func newWiring(seed uint64, log *outputLog) board.Wiring {
	random := rand.New(rand.NewPCG(seed, 1))
	wiring := board.Wiring{
		BIO: &pinSource{period: 50 + random.Uint64N(900)},
		Interrupts: []board.Schedule{
			{Interrupt: cpu.INT1, At: 100, Every: 100 + random.Uint64N(2000)},
			{Interrupt: cpu.NMI, At: 3000, Every: 2000 + random.Uint64N(4000)},
		},
	}
	if random.IntN(3) == 0 {
		wiring.In, wiring.Out = new(sampleSource), sampleSink{log}
	}
	if random.IntN(3) == 0 {
		wiring.PortsIn = map[uint16]board.PortSource{proggen.InputPort: new(portSource)}
		wiring.PortsOut = map[uint16]board.PortSink{proggen.OutputPort: log}
	}
	return wiring
}
