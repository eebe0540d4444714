package dap

import (
	"context"
	"errors"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/google/go-dap"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/debugger/repl"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
)

// commandMark makes console input a command even if it is also an expression, as c is.
const commandMark = "-exec "

var errAssignment = errors.New("only the debug console may assign: compare with ==")

// cutFormat takes a format off the end of an expression such as "data[x],q15".
func cutFormat(text string) (string, expr.Format) {
	if comma := strings.LastIndexByte(text, ','); comma >= 0 && !expr.IsAssignment(text) {
		if format, err := expr.ParseFormat(strings.TrimSpace(text[comma+1:])); err == nil {
			return text[:comma], format
		}
	}
	return text, expr.Format{}
}

func (s *server) evaluate(r request) (body, error) {
	var arguments dap.EvaluateArguments
	if err := r.decode(&arguments); err != nil {
		return nil, err
	}
	typed := arguments.Context == "repl"
	if line, forced := strings.CutPrefix(arguments.Expression, commandMark); typed && forced {
		return s.startCommand(r, line)
	}
	shown, err := s.value(arguments)
	if err != nil && typed && s.isCommand(arguments.Expression) {
		return s.startCommand(r, arguments.Expression)
	}
	return dap.EvaluateResponseBody{
		Result: shown.Value, Type: shown.Type, VariablesReference: shown.VariablesReference,
		IndexedVariables: shown.IndexedVariables, MemoryReference: shown.MemoryReference,
	}, err
}

// isCommand tells a failed expression that may be a command from one that cannot be.
func (s *server) isCommand(text string) bool {
	text = strings.TrimSpace(text)
	rest := strings.TrimLeftFunc(text, func(r rune) bool { return unicode.IsLetter(r) || r == '-' || r == '_' })
	return rest == "" || rest != text && (rest[0] == ' ' || rest[0] == '/')
}

func (s *server) value(arguments dap.EvaluateArguments) (dap.Variable, error) {
	d, frame := s.Debugger, frameIndex(arguments.FrameId)
	text, format := cutFormat(arguments.Expression)
	format = withEditorFormat(format, arguments.Format)
	evaluate := d.Evaluate
	if expr.IsAssignment(text) {
		if arguments.Context == "watch" || arguments.Context == "hover" {
			return dap.Variable{}, errAssignment
		}
		before := d.PC()
		evaluate = func(text string, frame int) (debugger.Variable, error) {
			v, err := d.Assign(text, frame)
			if err == nil {
				s.after(func() { s.noteEdit(before) })
			}
			return v, err
		}
	}
	v, err := evaluate(text, frame)
	if err != nil {
		return s.rangeValue(text, format, frame, err)
	}
	shown := s.present(v, frame, format)
	// A label means its address, but whoever points at one wants to see the word there too.
	if symbol, ok := d.Image().Lookup(text); ok && arguments.Context == "hover" && v.Type == "" && symbol.Kind >= loader.Local && v.Expr.IsConstant() {
		word := debugger.Range{Space: symbol.Space, Address: symbol.Address, Words: 1}
		shown.Value = word.String() + " = " + d.Values(word, 1)[0].String()
	}
	return shown, nil
}

// rangeValue shows a range such as buffer@16, or else returns the error of the expression.
func (s *server) rangeValue(text string, format expr.Format, frame int, notExpression error) (dap.Variable, error) {
	r, err := s.Debugger.ParseRange(text, frame)
	if err != nil {
		return dap.Variable{}, notExpression
	}
	value, _, err := s.Debugger.Show(text, format, frame)
	words := s.wordsOf(r)
	if words.indexed = true; format.Words() == 1 {
		words.format = format
	}
	return dap.Variable{Value: value, VariablesReference: s.reference(words), IndexedVariables: r.Words, MemoryReference: memoryReference(r.Space, r.Address)}, err
}

// command is a line typed in the debug console, which the terminal's front end carries out.
type command struct {
	respond   func()
	err       error
	announced bool // the editor thinks that the machine is running
	pc        uint16
	cycle     uint64
}

func (s *server) startCommand(r request, line string) (body, error) {
	d, console := s.Debugger, s.Console
	c := &command{pc: d.PC(), cycle: d.Cycle()}
	c.respond = func() {
		text := s.release()
		if c.err != nil && !errors.As(c.err, new(repl.Quit)) {
			_, _ = s.Write(text) // never fails
			s.respond(r, nil, errors.New(plain.EscapeMultiline(c.err.Error())))
			return
		}
		s.respond(r, dap.EvaluateResponseBody{Result: strings.TrimSuffix(string(text), "\n")}, nil)
	}
	s.hold()
	s.run(&job{arrival: "step", command: c, move: func(ctx context.Context) debugger.Stop {
		if c.err = console.Execute(ctx, line); d.Cycle() == c.cycle {
			return debugger.Stop{}
		}
		return console.LastStop()
	}})
	return nil, errLater
}

// afterCommand reports whether the editor must hear of a stop.
func (s *server) afterCommand(c *command) (stopped bool) {
	if errors.As(c.err, new(repl.Quit)) {
		s.end()
		s.followUp()
		return false
	}
	if stopped = c.announced || s.Debugger.Cycle() != c.cycle; !stopped {
		s.noteEdit(c.pc)
	}
	return stopped
}

func (s *server) completions(arguments dap.CompletionsArguments) (body, error) {
	units := utf16.Encode([]rune(arguments.Text)) // which the column counts
	text := string(utf16.Decode(units[:min(max(arguments.Column+s.columnBase()-1, 0), len(units))]))
	text = strings.TrimPrefix(text, commandMark)
	partial, words := s.Console.Complete(text)
	if partial == text || len(words) == 0 { // it may be an expression as well
		var names []string
		partial, names = s.Console.Complete("print " + text)
		words = append(words, names...)
	}
	targets := make([]dap.CompletionItem, len(words))
	for i, word := range words {
		targets[i] = dap.CompletionItem{Label: strings.TrimSpace(word), Length: len(partial)}
	}
	return dap.CompletionsResponseBody{Targets: targets}, nil
}
