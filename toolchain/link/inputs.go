package link

import (
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/archive"
	"github.com/c5xsim/c5xsim/toolchain/coff"
	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// maxCommandDepth is how deep command files may name each other.
const maxCommandDepth = 16

// commandLine is what the arguments and the command files that they name come to.
type commandLine struct {
	usage   *UsageError
	inputs  []*input            // in link order; a library may recur
	inputAt map[string]*input   // by path
	sources map[string][]string // the sources that the caller named, by stem

	commandFiles map[string]bool // every one met
	reading      []string        // the chain of those being read
	scripts      []*script.File
	gnu          bool // a script came with -T
}

// input is an object, a source or a library.
type input struct {
	path     string
	isSource bool
	file     *coff.File
	library  *library
	objects  []*object // what it has added to the link
	// position is where in inputs an object or source counts. A command file's mention moves a source there.
	position      int
	inCommandFile bool
}

// inputKind is the way in which a file was named.
type inputKind uint8

const (
	plainInput   inputKind = iota
	libraryInput           // with -l
	scriptInput            // with -T
)

func (l *linker) readInput(name script.Word, kind inputKind) {
	found, err := l.find(name, kind)
	if err != nil {
		l.report(name.Pos.Errorf("cannot open %s: %v", name.Text, dosfs.Cause(err)), l.searchNotes(kind)...)
		return
	}
	l.readFile(name, found, kind)
}

func (l *linker) readFile(name script.Word, found string, kind inputKind) {
	if in := l.inputAt[found]; in != nil {
		l.mention(in, name)
		return
	}
	in := &input{path: found, isSource: l.Assemble != nil && kind == plainInput && isSource(found)}
	if !in.isSource {
		data, err := l.fsys.ReadFile(found)
		switch {
		case err != nil:
			l.report(name.Pos.Errorf("cannot read %s: %v", found, dosfs.Cause(err)))
			return
		case archive.Is(data):
			in.library, err = newLibrary(in, data)
		case hasExtension(found, ".lib") && !coff.Is(data):
			err = archive.ErrNotArchive
		case coff.Is(data) || hasExtension(found, ".obj", ".out", ".o") || strings.HasPrefix(string(data[:min(4, len(data))]), "\x7fELF"):
			in.file, err = coff.Parse(data)
		case isSource(found):
			err = errors.New("this is a source; assemble it and link the object")
		default:
			l.gnu = l.gnu || kind == scriptInput
			l.readCommandFile(name, found, data)
			return
		}
		if err != nil {
			l.report(diag.Errorf(diag.Pos{File: found}, "%v", err))
			return
		}
	}
	l.inputAt[found] = in
	in.position, in.inCommandFile = len(l.inputs), !onCommandLine(name)
	l.inputs = append(l.inputs, in)
}

// mention handles a file that is named again.
func (l *linker) mention(in *input, name script.Word) {
	switch {
	case in.library != nil:
		l.inputs = append(l.inputs, in)
	case !l.inMemory:
		l.report(name.Pos.Warningf("%s is named twice and linked once", in.path))
	case !in.inCommandFile && !onCommandLine(name):
		// The command file's order is the one that gives the words of a build on disk.
		in.position, in.inCommandFile = len(l.inputs), true
		l.inputs = append(l.inputs, in)
	}
}

func hasExtension(name string, extensions ...string) bool {
	return slices.Contains(extensions, strings.ToLower(path.Ext(name)))
}

func isSource(name string) bool { return hasExtension(name, ".asm", ".s", ".s50") }

func (l *linker) readCommandFile(name script.Word, found string, data []byte) {
	switch {
	case slices.Contains(l.reading, found):
		l.report(name.Pos.Errorf("command file %s names itself: %s -> %s", found, strings.Join(l.reading, " -> "), found))
		return
	case len(l.reading) == maxCommandDepth:
		l.report(name.Pos.Errorf("command files are nested deeper than the limit of %d", maxCommandDepth))
		return
	case l.commandFiles[found]:
		l.report(name.Pos.Warningf("%s is named twice and read once", found))
		return
	}
	l.commandFiles[found] = true
	text, err := textfile.Decode(data)
	if err != nil {
		l.report(diag.Errorf(diag.Pos{File: found}, "not an object or a library, and %v", err))
		return
	}
	file, failure := script.Parse(found, text)
	if failure != nil {
		l.report(*failure)
		return
	}
	l.scripts = append(l.scripts, file)
	if file.Entry.Text != "" {
		override(&l.entry, file.Entry)
	}
	if file.Format.Text != "" {
		l.setFormat(file.Format)
	}
	l.reading = append(l.reading, found)
	l.readWords(file.Words)
	l.reading = l.reading[:len(l.reading)-1]
}

// openNamedInSections adds the files that only SECTIONS names. The libraries are then searched for them too.
func (l *linker) openNamedInSections() {
	named := map[string]bool{}
	for _, in := range l.inputs {
		named[stem(in.path)] = true
	}
	listed := len(l.inputs)
	for _, file := range l.scripts {
		for command := range script.Walk(file.Commands) {
			in, isInput := command.(*script.Input)
			if !isInput || isPattern(in.File.Text) {
				continue
			}
			// A name that leads to no file may be that of a library's member; gatherPieces knows.
			found, err := l.find(in.File, kindOf(in))
			if err == nil && l.inputAt[found] == nil && (!named[stem(found)] || hasFolder(in.File.Text)) {
				l.readFile(in.File, found, plainInput)
			}
		}
	}
	if len(l.inputs) > listed {
		l.searchLibrariesAgain(l.inputs[:listed])
	}
	if len(l.inputs) == 0 && l.errors == 0 {
		l.report(diag.Errorf(diag.Pos{}, "no object files to link"))
	}
}

func (l *linker) searchLibrariesAgain(earlier []*input) {
	for _, in := range earlier {
		if in.library != nil {
			l.inputs = append(l.inputs, in)
		}
	}
}

func kindOf(in *script.Input) inputKind {
	if in.Library {
		return libraryInput
	}
	return plainInput
}

func hasFolder(name string) bool { return strings.Contains(dosfs.Slash(name), "/") }

// assembleSources turns the inputs that are sources into objects.
func (l *linker) assembleSources() {
	var sources []*input
	var paths []string
	for i, in := range l.inputs {
		if in.isSource && in.position == i {
			sources, paths = append(sources, in), append(paths, in.path)
		}
	}
	if len(sources) == 0 {
		return
	}
	files, diagnostics := l.Assemble(paths)
	l.diagnostics = append(l.diagnostics, diagnostics...)
	if l.errors += diagnostics.Count(diag.Error); l.errors > 0 {
		return
	}
	for i, in := range sources {
		in.file = files[i]
	}
}
