package board_test

import (
	"context"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/toolchain"
)

// squarer is a coprocessor that interrupts a hundred cycles after it is given a word.
type squarer struct {
	machine *board.Machine
	result  uint16
}

func (s *squarer) Write(_, value uint16, cycle uint64) {
	s.result = value * value
	s.machine.Raise(cpu.INT1, cycle+100)
}

func (s *squarer) Read(uint16, uint64) uint16 { return s.result }

const asksTheSquarer = `
        .mmregs
        SPLK    #1,IMR
        SPLK    #12,60h
        OUT     60h,8
        IDLE
        IN      60h,8
done    B       done
`

func orExit[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

func ExampleMachine_Attach() {
	built := orExit(toolchain.Build(fstest.MapFS{"ask.asm": {Data: []byte(asksTheSquarer)}}, []string{"ask.asm"}, toolchain.Options{}))
	m := orExit(board.New(orExit(board.Open("c50"))))
	if err := m.Load(orExit(loader.FromCOFF(built.File))); err != nil {
		log.Fatal(err)
	}
	if err := m.Attach(mem.IO, 8, 1, &squarer{machine: m}); err != nil {
		log.Fatal(err)
	}
	stop := m.Run(context.Background(), board.Goal{Cycle: board.Never})
	fmt.Println(stop.Reason, m.Peek(mem.Data, 0x60))
	// Output: halt 144
}
