package debugger

import (
	"fmt"

	"github.com/c5xsim/c5xsim/mem"
)

// Area is a range of addresses that behave alike.
type Area struct {
	Range
	What string // as in "external RAM, 2 wait states"
}

// MemoryMap describes the three spaces as the map bits and the wait states now stand.
func (d *Debugger) MemoryMap() (areas []Area) {
	core, memory := d.machine.CPU, d.machine.Memory()
	for _, space := range []mem.Space{mem.Program, mem.Data, mem.IO} {
		for _, window := range memory.View(space, core.CurrentMap(), core.GREG).Windows {
			area := Area{Range{space, window.First, int(window.Last-window.First) + 1}, describeWindow(window)}
			if window.OffChip && window.Kind != mem.Nothing {
				// Ports have wait states in pairs, which would make 32,768 areas.
				area.What += describeWaits(window, func(address uint16) int { return max(memory.Waits(core.Waits, space, address), window.Ready) })
			}
			if last := len(areas) - 1; last >= 0 && areas[last].Space == space && areas[last].What == area.What {
				areas[last].Words += area.Words
			} else {
				areas = append(areas, area)
			}
		}
	}
	return areas
}

func describeWindow(window mem.Window) string {
	what := [...]string{
		mem.Nothing: "nothing", mem.Reserved: "reserved", mem.Registers: "CPU registers", mem.Peripherals: "peripheral registers",
		mem.Ports: "I/O ports", mem.Attached: "device", mem.DARAM: "on-chip DARAM", mem.SARAM: "on-chip SARAM", mem.ROM: "on-chip ROM",
		mem.External: "external RAM", mem.HostRAM: "host-only SARAM",
	}[window.Kind]
	if window.Kind == mem.External && window.ReadOnly {
		what = "external ROM"
	}
	if window.Global {
		what += ", global"
	}
	return what
}

func describeWaits(window mem.Window, waitsAt func(address uint16) int) string {
	least, most := waitsAt(window.First), 0
	for address := int(window.First); address <= int(window.Last); address++ {
		waits := waitsAt(uint16(address))
		least, most = min(least, waits), max(most, waits)
	}
	if least == most {
		return fmt.Sprintf(", wait states %d", most)
	}
	return fmt.Sprintf(", wait states %d to %d", least, most)
}
