// Package script parses linker command files, in TI's language and the common part of GNU ld's, into a syntax
// tree. It opens no file and evaluates nothing.
package script

// Limits on a command file, far above real use.
const (
	MaxNesting = 256 // of parentheses, unary operators, GROUPs and UNIONs
	MaxPage    = 255
)

// File is a parsed command file.
type File struct {
	// Words are the options and file names, to be read like a command line.
	Words []Word
	// Ranges are those of every MEMORY directive.
	Ranges []*Range
	// Commands are the assignments outside output sections and the entries of every SECTIONS directive, in order.
	Commands []Command

	Entry  Word // of ENTRY(symbol)
	Format Word // of OUTPUT_FORMAT(name)

	HasMemory, HasSections bool
	// MovesCounter says that an assignment to "." stands between output sections, as in GNU scripts.
	MovesCounter bool
	// UsesPages says that PAGE, load or run occurs, which only TI's language has.
	UsesPages bool
}

// Word is a name, or a word of a command line. Its Text is empty if it is absent.
type Word struct {
	Pos  Pos
	Text string
}

// Range is a named block of memory.
type Range struct {
	Name           Word
	Page           int
	Attributes     Attributes
	Origin, Length Expr
	Fill           Expr // nil if unused words stay out of the output
}

// Attributes are a set of the letters R, W, I and X.
type Attributes uint8

// AllAttributes are those of a range that names none.
const AllAttributes Attributes = 1<<len(attributeLetters) - 1

const attributeLetters = "RWIX"

func (a Attributes) String() string {
	var letters []byte
	for i := range len(attributeLetters) {
		if a&(1<<i) != 0 {
			letters = append(letters, attributeLetters[i])
		}
	}
	return string(letters)
}

// Command is an *Assignment, a *Section or, inside an output section, an *Input.
type Command interface{ command() }

func (*Assignment) command() {}
func (*Section) command()    {}
func (*Input) command()      {}

// Counter is the name of the location counter.
const Counter = "."

// Assignment gives a value to a symbol or to the Counter. "a += b" is parsed as "a = a + b".
type Assignment struct {
	Target   Word
	Value    Expr
	Uses     []string // the symbols to the right of the operator
	Compound bool
	Provide  bool // define the symbol only if it is used and nothing else defines it
}

// Kind tells an output section from the two ways of combining them.
type Kind uint8

// The kinds of Section.
const (
	Output Kind = iota
	Group
	Union
)

// Type is the special type of an output section.
type Type uint8

// The section types.
const (
	Regular Type = iota
	Dummy
	Copy
	NoLoad
)

// Section is an entry of SECTIONS.
type Section struct {
	Name Word
	Kind Kind
	Type Type
	// Run is the section's only allocation, unless Load is set.
	Run  Allocation
	Load *Allocation
	// LoadOnly says that the only allocation was written "load = ...", which matters inside a GROUP.
	LoadOnly bool
	Fill     Expr
	// Body holds the inputs and assignments of an output section, or the members of a GROUP or UNION.
	Body []Command
}

// Allocation says where a section goes. Each part may be absent.
type Allocation struct {
	Address      Expr
	Range        Word
	Attributes   Attributes
	Align, Block Expr
	Page         int
	HasPage      bool
}

// Located reports whether the allocation names an address or some memory.
func (a *Allocation) Located() bool {
	return a.Address != nil || a.Range.Text != "" || a.Attributes != 0
}

// AnyFile is the File of an Input that takes from every file.
const AnyFile = "*"

// Input selects input sections.
type Input struct {
	File     Word
	Library  bool   // File is to be looked for as with -l
	Sections []Word // names or shell patterns; none means every section
	Fill     Expr
}

// Expr is a *Number, *Symbol, *Unary, *Binary or *Call.
type Expr interface{ Position() Pos }

// Number is a constant.
type Number struct {
	Pos
	Value int32
}

// Symbol is a symbol's name or the Counter.
type Symbol struct {
	Pos
	Name string
}

// Unary is one of the operators ! ~ - +, or "align", with its operand.
type Unary struct {
	Pos
	Operator string
	Operand  Expr
}

// Binary is a C operator with its operands.
type Binary struct {
	Pos
	Operator    string
	Left, Right Expr
}

// Call asks about a section (ADDR, LOADADDR, SIZEOF) or a range (ORIGIN, LENGTH).
type Call struct {
	Pos
	Function string // in upper case
	Argument string
}
