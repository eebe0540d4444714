package regress

import (
	"fmt"
	"math"
	"strings"

	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/rig"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
	"github.com/c5xsim/c5xsim/regress/internal/reference"
)

// block evaluates where some words start: SPACE[ADDRESS] or just an address, which leave the
// count at 0, or SPACE:ADDRESS:COUNT.
func (d *driver) block(text string) (rig.Range, error) {
	if space, _, ok := strings.Cut(text, ":"); ok && !strings.Contains(space, "?") {
		block, err := rig.ParseRange(text, d.Image(), d.machine)
		if strings.Count(text, ":") == 1 {
			block.Count = 0
		}
		return block, err
	}
	e, err := d.scope.ParseAddress(text)
	if err != nil {
		return rig.Range{}, err
	}
	if place, ok, err := e.Place(d.machine); err != nil || ok && !place.InRegister {
		return rig.Range{Space: place.Space, Address: place.Address}, err
	}
	block := rig.Range{Space: mem.Data}
	if space, ok := e.Space(); ok && e.IsConstant() {
		block.Space = space
	}
	block.Address, err = e.Address(d.machine)
	return block, err
}

// sized is block for so many words, unless the text gives a count.
func (d *driver) sized(text string, count int) (rig.Range, error) {
	block, err := d.block(text)
	if block.Count == 0 {
		block.Count = count
	}
	if err == nil && (block.Count < 0 || int(block.Address)+block.Count > loader.SpaceSize) {
		err = fmt.Errorf("%d words from 0x%04x do not fit below address 0x10000", block.Count, block.Address)
	}
	return block, err
}

func (d *driver) fill(text string, words []uint16) error {
	block, err := d.sized(text, len(words))
	switch {
	case err != nil:
		return err
	case block.Count != len(words) && len(words) != 1:
		return fmt.Errorf("there are %d words for a block of %d; give as many, or one to repeat", len(words), block.Count)
	}
	for i := range block.Count {
		d.machine.Poke(block.Space, block.Address+uint16(i), words[i%len(words)])
	}
	return nil
}

// compareBlock feeds a block of memory to a comparison, naming each word by its address.
func (d *driver) compareBlock(block rig.Range, comparison *reference.Comparison) {
	comparison.Label = func(index int) string {
		address := block.Address + uint16(index)
		label := fmt.Sprintf("%s[0x%04x]", block.Space, address)
		if name := d.Image().NameAt(block.Space, address, d.machine.Peek); name != "" {
			label += " (" + name + ")"
		}
		return label
	}
	for _, word := range block.Words(d.machine) {
		comparison.Put(word, 0)
	}
}

// appendWords evaluates a constant, or several with commas between them, as 16-bit words.
func (d *driver) appendWords(words []uint16, text string) ([]uint16, error) {
	for item := range strings.SplitSeq(text, ",") {
		e, err := d.scope.ParseAddress(item)
		if err != nil {
			return nil, err
		}
		value, err := e.Eval(nil)
		if err != nil {
			return nil, err
		}
		highest := int64(math.MaxUint16)
		if value.Fraction > 0 {
			highest = math.MaxInt16
		}
		if value.Kind == expr.Real || value.Int() < math.MinInt16 || value.Int() > highest {
			return nil, fmt.Errorf(`%.40s is not a 16-bit word: a whole number from -32768 to 65535, or a fraction such as "0.5q15"`, item)
		}
		words = append(words, uint16(value.Int()))
	}
	return words, nil
}
