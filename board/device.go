package board

import (
	"fmt"

	"github.com/c5xsim/c5xsim/mem"
)

// Device is hardware of your own on the external bus. Its methods may call the machine's Raise
// and SetBIO. The cycle is that at which the instruction, or one repetition of it, starts.
//
// A debugger sees its addresses as 0, unless it also has a method Peek(address uint16) uint16
// that reads without side effects.
type Device interface {
	Read(address uint16, cycle uint64) uint16
	Write(address, value uint16, cycle uint64)
}

// StatefulDevice is a Device that snapshots include, so that it can be saved and run backwards.
type StatefulDevice interface {
	Device
	// State returns a new slice with all that the device remembers.
	State() []byte
	SetState(state []byte) error
}

// Attach wires a device to some addresses, in place of what the board has there. Memory on the
// chip still hides it, as it hides anything outside.
func (m *Machine) Attach(space mem.Space, first uint16, words int, device Device) error {
	if device == nil {
		return fmt.Errorf("there is no device to attach at 0x%04x", first)
	}
	before := m.devices
	m.devices = append(m.devices, mem.Region{Space: space, Start: first, Words: words, Device: attached{m, device}})
	err := m.rewire()
	if err != nil {
		m.devices = before
	}
	return err
}

// attached brings the peripherals up to date before each access, so that events keep their order.
type attached struct {
	m      *Machine
	device Device
}

func (a attached) Read(address uint16, cycle uint64) uint16 {
	a.m.catchUp(cycle)
	return a.device.Read(address, cycle)
}

func (a attached) Write(address, value uint16, cycle uint64) {
	a.m.catchUp(cycle)
	a.device.Write(address, value, cycle)
}

func (a attached) Peek(address uint16) uint16 {
	if peeker, ok := a.device.(interface{ Peek(uint16) uint16 }); ok {
		return peeker.Peek(address)
	}
	return 0
}

func (m *Machine) statefulDevices() (devices []StatefulDevice) {
	for _, region := range m.devices {
		if device, ok := region.Device.(attached).device.(StatefulDevice); ok {
			devices = append(devices, device)
		}
	}
	return devices
}
