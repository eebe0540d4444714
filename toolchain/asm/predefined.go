package asm

import (
	"strconv"
	"strings"
	"sync"

	"github.com/c5xsim/c5xsim/internal/mmregs"
)

// mappedRegisters gives the address of each name of .mmregs, in upper and in lower case.
var mappedRegisters = sync.OnceValue(func() map[string]int64 {
	table := make(map[string]int64, 128)
	for name, address := range mmregs.All {
		table[name], table[strings.ToLower(name)] = int64(address), int64(address)
	}
	return table
})

func mappedRegister(name string) (address int64, found bool) {
	address, found = mappedRegisters()[name]
	return address, found
}

// lastC2xxRegister is the address of IFR. The C2xx keeps its other registers in I/O space.
const lastC2xxRegister = 6

func (a *assembler) registerOfTarget(name string) (address int64, found bool) {
	address, found = mappedRegister(name)
	return address, found && (a.Target == C5x || address <= lastC2xxRegister)
}

func (a *assembler) nameRegisters(*statement) { a.mmregs = true }

// auxiliaryRegister reads AR0 to AR7.
func auxiliaryRegister(name string) (number int, ok bool) {
	if len(name) != 3 || name[0]|0x20 != 'a' || name[1]|0x20 != 'r' || name[2]-'0' > 7 {
		return 0, false
	}
	return int(name[2] - '0'), true
}

// registerNamed is auxiliaryRegister that also knows the symbols .set to one.
func (a *assembler) registerNamed(name string) (number int, ok bool) {
	if number, ok = auxiliaryRegister(name); ok || !a.registerAliases {
		return number, ok
	}
	if s := a.symbols[a.key(name)]; s != nil && s.register > 0 {
		return int(s.register) - 1, true
	}
	return 0, false
}

// fallback gives the numbers of auxiliary registers and ports, for a source that leaves those names undefined.
func (a *assembler) fallback(name string) (value, bool) {
	if number, ok := auxiliaryRegister(name); ok {
		return value{n: int64(number)}, true
	}
	if digits, isPort := strings.CutPrefix(strings.ToUpper(name), "PA"); isPort {
		number, err := strconv.ParseUint(digits, 10, 4)
		return value{n: int64(number)}, err == nil
	}
	return value{}, false
}

// dotName gives the symbols that tell the target, and the starts of the standard sections.
func (a *assembler) dotName(name string) (value, bool) {
	switch name = strings.ToLower(name); name {
	case ".tms32010", ".tms32016", ".tms32020":
		return value{}, true
	case ".tms32025":
		return value{n: truth(a.PortAsC25)}, true
	case ".tms3202xx":
		return value{n: truth(a.Target == C2xx)}, true
	case ".tms32050":
		return value{n: truth(a.Target == C5x)}, true
	case ".text", ".data", ".bss":
		if a.symbol(name).linkage == 0 && !a.dsk { // declared, it is the linker's symbol
			return a.sectionNamed[name].address(0), true
		}
	}
	return value{}, false
}
