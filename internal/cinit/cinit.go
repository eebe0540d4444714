// Package cinit reads the table of initial values that TI's C compiler makes. Under the
// linker's -cr the program does not copy them, so whatever loads it must.
package cinit

import (
	"fmt"

	"github.com/c5xsim/c5xsim/toolchain/coff"
)

// Record is the initial value of one variable.
type Record struct {
	Address uint16 // in data space
	Words   []uint16
}

// IsTable reports whether the section is a table that was left to the loader.
func IsTable(section *coff.Section) bool {
	return section.Name == ".cinit" && section.Flags&coff.SectionCopy != 0
}

// Records splits a table, in which each record is a count, an address and the words. An error
// reads on from the name of the section.
func Records(table []uint16) ([]Record, error) {
	var records []Record
	for at := 0; at < len(table) && table[at] != 0; {
		count := int(table[at])
		if at+2+count > len(table) {
			return nil, fmt.Errorf("is damaged: the record at word %d has %d values, more than are left", at, count)
		}
		address := table[at+1]
		if int(address)+count > 1<<16 {
			return nil, fmt.Errorf("is damaged: the record at word %d runs past the end of data space", at)
		}
		records = append(records, Record{address, table[at+2:][:count:count]})
		at += 2 + count
	}
	return records, nil
}
