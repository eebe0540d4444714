package repl

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

const longestString = 200

// examination is a request to x.
type examination struct {
	space   mem.Space
	address int // past the end of the space once that has been shown
	count   int
	format  expr.Format // its letter may also be i or s
	words   int         // in each item
}

func (s *Session) examine(c call) error {
	if c.format == "" && c.args == "" && s.examined.count == 0 {
		return c.misused()
	}
	e, err := s.parseExamination(c.format, c.args, s.examined)
	if err != nil {
		return err
	}
	e.address = s.showMemory(e)
	s.examined, s.again = e, "x"
	return nil
}

// parseExamination takes what is left out from the last one.
func (s *Session) parseExamination(format, target string, last examination) (examination, error) {
	e, letters := last, strings.TrimLeft(format, "-0123456789")
	digits := strings.TrimSuffix(format, letters)
	if err := e.setFormat(letters); err != nil {
		return e, err
	}
	switch {
	case target != "":
		usual := mem.Data
		if e.format.Letter == 'i' {
			usual = mem.Program
		}
		r, err := s.debugger.ParseRangeIn(usual, target, s.frame)
		if err != nil {
			return e, err
		}
		e.space, e.address, e.count = r.Space, int(r.Address), max(r.Words/e.words, 1)
	case last.count == 0:
		return e, errors.New("give an address to examine")
	case e.address >= loader.SpaceSize:
		return e, errors.New("that was the end of memory")
	}
	if digits == "" {
		return e, nil
	}
	count, err := strconv.Atoi(digits)
	if err != nil || count == 0 || count > loader.SpaceSize || count < -loader.SpaceSize {
		return e, fmt.Errorf("the count must be 1 to %d, or negative for what lies before; not %.20s", loader.SpaceSize, digits)
	}
	switch e.count = count; {
	case count > 0:
	case e.format.Letter == 'i':
		start, back := s.debugger.InstructionBefore(uint16(e.address), -count)
		e.address, e.count = int(start), back
	default:
		e.count = min(-count, e.address/e.words)
		e.address -= e.count * e.words
	}
	return e, nil
}

// setFormat takes gdb's b, h and w alike for the chip's word, the least that has an address.
func (e *examination) setFormat(letters string) (err error) {
	long := strings.ContainsAny(letters, "lg")
	letter := strings.Trim(letters, "bhwlg")
	switch letter {
	case "":
		e.format.Letter = cmp.Or(e.format.Letter, 'z')
	case "i", "s":
		e.format = expr.Format{Letter: letter[0]}
	case "x":
		e.format = expr.Format{Letter: 'z'}
	default:
		e.format, err = expr.ParseFormat(letter)
	}
	if letters != "" || e.words == 0 {
		if e.words = e.format.Words(); long {
			e.words = 2
		}
	}
	return err
}

// showMemory returns the address after the last word shown.
func (s *Session) showMemory(e examination) int {
	switch e.format.Letter {
	case 'i':
		instructions := s.debugger.DisassembleIn(e.space, uint16(e.address), e.count)
		s.showInstructions(instructions, false, false)
		for _, instruction := range instructions {
			e.address += len(instruction.Words)
		}
		return e.address
	case 's':
		for ; e.count > 0 && e.address < loader.SpaceSize; e.count-- {
			text := s.stringAt(e.space, uint16(e.address))
			s.printf("%s:  %+q\n", s.addressText(e.space, uint16(e.address)), text)
			e.address += min(len(text)+1, longestString)
		}
		return e.address
	}
	r := debugger.Range{Space: e.space, Address: uint16(e.address), Words: min(e.count*e.words, loader.SpaceSize-e.address)}
	s.showItems(r, e.words, e.format)
	return e.address + r.Words
}

func (s *Session) showItems(r debugger.Range, words int, format expr.Format) {
	var texts []string
	width := 0
	for _, value := range s.debugger.Values(r, words) {
		text := value.Format(format)
		switch format.Letter {
		case 't':
			text = fmt.Sprintf("%0*b", value.Bits, value.Pattern())
		case 'a':
			text = s.debugger.FormatAddress(mem.Program, uint16(value.Unsigned))
		}
		texts, width = append(texts, text), max(width, len(text))
	}
	perRow := 8
	for perRow > 1 && perRow*(width+2)+24 > s.columns {
		perRow /= 2
	}
	s.table(func(row func(string, ...any)) {
		for i := 0; i < len(texts); i += perRow {
			var items strings.Builder
			for _, text := range texts[i:min(i+perRow, len(texts))] {
				fmt.Fprintf(&items, "  %*s", width, text)
			}
			row("%s\t%s", s.rowLabel(r.Space, r.Address+uint16(i*words)), items.String()[2:])
		}
	})
}

// rowLabel paints even a name that is missing, so that every label holds as many unseen bytes.
func (s *Session) rowLabel(space mem.Space, address uint16) string {
	if name := s.debugger.NameAt(space, address); name != "" {
		return s.named(address, name) + ":"
	}
	return s.named(address, "") + s.symbol("") + ":"
}

func (s *Session) stringAt(space mem.Space, address uint16) string {
	var text []byte
	for _, word := range s.debugger.Read(debugger.Range{Space: space, Address: address, Words: min(longestString, loader.SpaceSize-int(address))}) {
		if word == 0 {
			break
		}
		text = append(text, byte(word))
	}
	return string(text)
}
