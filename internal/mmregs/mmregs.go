// Package mmregs lists the names that the assembler's .mmregs gives to data addresses.
package mmregs

// Count is the number of addresses, from 0, among which the registers lie.
const Count = 0x60

var names = [Count]string{
	0x04: "IMR", "GREG", "IFR", "PMST", "RPTC", "BRCR", "PASR", "PAER", "TREG0", "TREG1", "TREG2", "DBMR",
	0x10: "AR0", "AR1", "AR2", "AR3", "AR4", "AR5", "AR6", "AR7",
	0x18: "INDX", "ARCR", "CBSR1", "CBER1", "CBSR2", "CBER2", "CBCR", "BMAR",
	0x20: "DRR", "DXR", "SPC",
	0x24: "TIM", "PRD", "TCR",
	0x28: "PDWSR", "IOWSR", "CWSR",
	0x30: "TRCV", "TDXR", "TSPC", "TCSR", "TRTA", "TRAD",
	0x50: "PA0", "PA1", "PA2", "PA3", "PA4", "PA5", "PA6", "PA7", "PA8", "PA9", "PA10", "PA11", "PA12", "PA13", "PA14", "PA15",
}

// Name returns the name of the register at an address, or "" if there is none.
func Name(address uint16) string {
	if address >= Count {
		return ""
	}
	return names[address]
}

// All yields each register's name, in upper case, and its address.
func All(yield func(name string, address uint16) bool) {
	for address, name := range names {
		if name != "" && !yield(name, uint16(address)) {
			return
		}
	}
}
