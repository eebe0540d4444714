package repl

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"text/tabwriter"

	"github.com/fatih/color"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// Target is a program that is loaded and ready to debug.
type Target struct {
	Machine *board.Machine
	Image   *loader.Image
	Inputs  []string     // its files: sources are sought beside them, and no command overwrites one
	Expect  []*expr.Expr // what verify checks
	// Save writes the whole machine, as --restore reads it. It may be nil.
	Save func(io.Writer) error
}

// Options says where a Session writes, and what it debugs.
type Options struct {
	Out    io.Writer
	Err    io.Writer // for mistakes at the prompt; nil means Out
	Colour bool
	Target Target // the debugger already has its Machine and Image
	// Reload builds and loads the program afresh. If it is nil, a restart goes back in the history.
	Reload func() (Target, error)
}

// Quit is the error with which a command ends the session.
type Quit struct{ Status int }

func (Quit) Error() string { return "quit" }

// Session carries out commands on one Debugger.
type Session struct {
	debugger   *debugger.Debugger
	options    Options
	out        *bufio.Writer
	columns    int
	fixedWidth bool // set width overrides the terminal
	commands   []*command
	palette

	typed      reader   // gathers the lines given to Execute
	again      string   // what an empty line does
	due        []string // the commands of the breakpoints just hit
	inHandler  bool     // those are running
	nesting    int      // of scripts and blocks
	moves      int      // counts the commands that have run the machine
	echoes     bool
	scripts    []string // the files that are being run
	startCycle uint64

	frame    int // the selected one
	values   int // how many print has numbered
	lastStop debugger.Stop
	seen     registerState
	displays []display
	lastShow int // the number of the newest display
	examined examination
	sources  sources
	listed   listing
	listSize int

	conversion *regexp.Regexp // compiled when printf first needs it
}

const defaultColumns = 100

// New returns a session on a debugger.
func New(d *debugger.Debugger, options Options) *Session {
	options.Err = cmp.Or(options.Err, options.Out)
	s := &Session{
		debugger: d, options: options, out: bufio.NewWriter(options.Out), columns: defaultColumns, listSize: 10,
		commands: commandTable(), palette: newPalette(options.Colour),
	}
	s.adopt(options.Target)
	return s
}

func (s *Session) adopt(target Target) {
	s.options.Target = target
	s.sources.reset(target.Inputs)
	s.startCycle, s.seen, s.lastStop = s.debugger.Cycle(), s.registers(), debugger.Stop{}
	s.frame, s.listed = 0, listing{}
}

// LastStop tells why the machine is where it is.
func (s *Session) LastStop() debugger.Stop { return s.lastStop }

// Greet shows where the machine waits.
func (s *Session) Greet() error {
	s.showPosition("Stopped")
	return s.out.Flush()
}

func (s *Session) machine() *board.Machine { return s.debugger.Machine() }
func (s *Session) image() *loader.Image    { return s.debugger.Image() }
func (s *Session) scope() expr.Scope       { return s.debugger.Scope(s.frame) }

// printf leaves a failed write to be reported by the next Flush.
func (s *Session) printf(format string, args ...any) { fmt.Fprintf(s.out, format, args...) }

// table prints rows whose cells are parted by tabs.
func (s *Session) table(fill func(row func(format string, args ...any))) {
	w := tabwriter.NewWriter(s.out, 0, 0, 2, ' ', 0)
	fill(func(format string, args ...any) { fmt.Fprintf(w, format+"\n", args...) })
	_ = w.Flush() // s.out remembers the error
}

// complain reports a mistake that does not end the session.
func (s *Session) complain(err error) {
	message := err.Error()
	_, located := errors.AsType[scriptError](err)
	if list, ok := errors.AsType[diag.List](err); !located && (!ok || list.Error() != message) {
		message = s.alarm("error: ") + plain.EscapeMultiline(message)
	}
	fmt.Fprintln(s.options.Err, message)
}

// palette colours the parts of the output.
type palette struct {
	address, symbol, file, changed, alarm, faint func(text string) string
}

func newPalette(enabled bool) palette {
	paint := func(attributes ...color.Attribute) func(string) string {
		if !enabled {
			return func(text string) string { return text }
		}
		c := color.New(attributes...)
		c.EnableColor()
		return func(text string) string { return c.Sprint(text) }
	}
	return palette{
		address: paint(color.FgBlue), symbol: paint(color.FgYellow), file: paint(color.FgGreen),
		changed: paint(color.FgCyan, color.Bold), alarm: paint(color.FgRed, color.Bold), faint: paint(color.Faint),
	}
}
