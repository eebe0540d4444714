package dap

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-dap"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// container is something that the editor can open: a scope, a C aggregate or a range of words.
type container struct {
	frame   int
	size    int
	format  expr.Format
	indexed bool // its members are numbered, and may be fetched a page at a time
	// list returns some of the members, as they are now.
	list func(from, to int) []debugger.Variable
}

func (s *server) reference(c container) int {
	s.containers = append(s.containers, c)
	return len(s.containers)
}

func listOf(frame int, all func() []debugger.Variable) container {
	return container{frame: frame, size: len(all()), list: func(from, to int) []debugger.Variable {
		now := all()
		return now[min(from, len(now)):min(to, len(now))]
	}}
}

// words makes a container of size words of memory, each of which word names and places.
func (s *server) words(size int, word func(i int) (name string, at debugger.Range)) container {
	d := s.Debugger
	return container{size: size, list: func(from, to int) (list []debugger.Variable) {
		for i := from; i < to; i++ {
			name, at := word(i)
			if v, err := d.Evaluate(at.String(), 0); err == nil {
				v.Name = name
				list = append(list, v)
			}
		}
		return list
	}}
}

func (s *server) wordsOf(r debugger.Range) container {
	return s.words(r.Words, func(i int) (string, debugger.Range) {
		return fmt.Sprintf("[%d]", i), debugger.Range{Space: r.Space, Address: r.Address + uint16(i), Words: 1}
	})
}

// dataLabels makes a container of the words that assembly language has named.
func (s *server) dataLabels() container {
	labels := slices.DeleteFunc(slices.Clone(s.Debugger.Image().Symbols()), func(symbol loader.Symbol) bool {
		return symbol.Kind < loader.Local || symbol.Space != mem.Data
	})
	slices.SortStableFunc(labels, func(a, b loader.Symbol) int { return cmp.Compare(a.Address, b.Address) })
	seen := map[string]bool{}
	for i, label := range labels { // files may each have a label of one name
		if seen[label.Name] {
			labels[i].Name = fmt.Sprintf("%s (0x%04x)", label.Name, label.Address)
		}
		seen[label.Name] = true
	}
	return s.words(len(labels), func(i int) (string, debugger.Range) {
		return labels[i].Name, debugger.Range{Space: mem.Data, Address: labels[i].Address, Words: 1}
	})
}

func (s *server) scopes(arguments dap.ScopesArguments) (body, error) {
	d, frame := s.Debugger, frameIndex(arguments.FrameId)
	if frame >= len(d.Frames()) {
		return nil, errors.New("there is no such frame")
	}
	registers := func() []debugger.Variable {
		cycles, _ := d.Evaluate("cycles", 0)
		return append(d.Registers(false), cycles)
	}
	var scopes []dap.Scope
	add := func(name, hint string, c container) {
		if c.size > 0 {
			scopes = append(scopes, dap.Scope{Name: name, PresentationHint: hint, VariablesReference: s.reference(c), NamedVariables: c.size, Expensive: c.size > cheapSize})
		}
	}
	add("Locals", "locals", listOf(frame, func() []debugger.Variable { return d.Locals(frame) }))
	add("Registers", "registers", listOf(0, registers))
	add("Status", "registers", listOf(0, func() []debugger.Variable { return d.Registers(true) }))
	add("Globals", "", listOf(0, d.Globals))
	add("Data", "", s.dataLabels())
	return dap.ScopesResponseBody{Scopes: scopes}, nil
}

// cheapSize is the most variables that an editor should fetch at every stop without being asked.
const cheapSize = 500

func (s *server) container(reference int) (container, error) {
	if reference < 1 || reference > len(s.containers) {
		return container{}, errors.New("the program has moved on since these variables were listed")
	}
	return s.containers[reference-1], nil
}

func (s *server) variables(arguments dap.VariablesArguments) (body, error) {
	c, err := s.container(arguments.VariablesReference)
	if err != nil {
		return nil, err
	}
	shown := []dap.Variable{}
	if arguments.Filter == "" || c.indexed == (arguments.Filter == "indexed") {
		for _, v := range c.list(window(c.size, arguments.Start, arguments.Count)) {
			shown = append(shown, s.present(v, c.frame, withEditorFormat(c.format, arguments.Format)))
		}
	}
	return dap.VariablesResponseBody{Variables: shown}, nil
}

func withEditorFormat(format expr.Format, asked *dap.ValueFormat) expr.Format {
	if format.Letter == 0 && asked != nil && asked.Hex {
		format.Letter = 'x'
	}
	return format
}

func (s *server) present(v debugger.Variable, frame int, format expr.Format) dap.Variable {
	d := s.Debugger
	shown := dap.Variable{Name: v.Name, Value: d.Format(v, format), Type: v.Type, EvaluateName: v.Expr.String(), MemoryReference: s.referenceTo(v)}
	if v.Parts > 0 {
		indexed := v.Expr.Type().Kind == loader.Array
		shown.VariablesReference = s.reference(container{frame: frame, size: v.Parts, format: format, indexed: indexed,
			list: func(from, to int) []debugger.Variable { return d.Parts(v, from, to-from) }})
		if indexed {
			shown.IndexedVariables = v.Parts
		}
	}
	return shown
}

// referenceTo gives the memory to open for a variable: its own words, or those it points to.
func (s *server) referenceTo(v debugger.Variable) string {
	at, isPlace, _ := v.Expr.Place(s.Debugger.Machine())
	if isPointer := v.Value.Kind == expr.Pointer; isPlace && !at.InRegister && (!isPointer || v.Type == "" || v.Expr.Type().Kind != loader.Pointer) {
		return memoryReference(at.Space, at.Address)
	}
	if space, ok := v.Expr.Space(); ok && v.Value.Kind == expr.Pointer {
		return memoryReference(space, uint16(v.Value.Unsigned))
	}
	return ""
}

// member finds a variable by the name under which it was listed. Of C's, the innermost wins.
func (s *server) member(reference int, name string) (_ debugger.Variable, frame int, _ error) {
	c, err := s.container(reference)
	if err != nil {
		return debugger.Variable{}, 0, err
	}
	for _, v := range slices.Backward(c.list(0, c.size)) {
		if v.Name == name {
			return v, c.frame, nil
		}
	}
	return debugger.Variable{}, 0, fmt.Errorf("there is no variable %+.40q here", name)
}

func (s *server) setVariable(arguments dap.SetVariableArguments) (body, error) {
	v, frame, err := s.member(arguments.VariablesReference, arguments.Name)
	if err != nil {
		return nil, err
	}
	return s.assign(v.Expr.String(), arguments.Value, frame, arguments.Format)
}

func (s *server) setExpression(arguments dap.SetExpressionArguments) (body, error) {
	target, _ := cutFormat(arguments.Expression)
	return s.assign(target, arguments.Value, frameIndex(arguments.FrameId), arguments.Format)
}

func (s *server) assign(target, value string, frame int, format *dap.ValueFormat) (body, error) {
	before := s.Debugger.PC()
	v, err := s.Debugger.Assign(target+"="+withoutGloss(value), frame)
	if err != nil {
		return nil, err
	}
	s.after(func() { s.noteEdit(before) })
	shown := s.present(v, frame, withEditorFormat(expr.Format{}, format))
	return dap.SetVariableResponseBody{Value: shown.Value, Type: shown.Type, VariablesReference: shown.VariablesReference}, nil
}

// withoutGloss drops what follows the number in a value as it was shown, such as "0x0010 (16)",
// since editors offer that text to be edited.
func withoutGloss(value string) string {
	if number, gloss, ok := strings.Cut(value, " "); ok && (strings.HasPrefix(gloss, "(") || strings.HasPrefix(gloss, "<") && strings.HasSuffix(gloss, ">")) {
		if _, err := strconv.ParseInt(number, 0, 64); err == nil {
			return number
		}
	}
	return value
}

// noteEdit has the editor look again: one register overlaps another, and memory holds them too.
func (s *server) noteEdit(pcBefore uint16) {
	if s.job == nil && s.Debugger.PC() != pcBefore {
		s.event("stopped", s.stoppedEvent(debugger.Stop{}, "goto"))
	} else if s.client.SupportsInvalidatedEvent {
		s.event("invalidated", dap.InvalidatedEventBody{Areas: []dap.InvalidatedAreas{"variables"}})
	}
}
