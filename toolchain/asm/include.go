package asm

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/textfile"
	"github.com/c5xsim/c5xsim/toolchain/archive"
)

// findFile looks for the file that a directive names: beside the file that names it, in
// IncludeDirs, and last where TI's tools would have been run, beside the main source or here.
func (a *assembler) findFile(s *statement) (string, bool) {
	name, _ := unquote(s.operands.text)
	if name == "" {
		a.errorf(s.operands, "%s needs a file name", s.operation.text)
		return "", false
	}
	main := a.at.origin
	for main.from != nil {
		main = main.from.origin
	}
	key := [2]string{a.at.outermostCall().origin.file, name}
	if found, known := a.found[key]; known {
		return found, true
	}
	folders := []string{path.Dir(dosfs.Slash(key[0]))}
	for _, folder := range append(slices.Clip(a.IncludeDirs), path.Dir(dosfs.Slash(main.file)), ".") {
		if !slices.Contains(folders, folder) {
			folders = append(folders, folder)
		}
	}
	found, err := a.files.Find(name, folders...)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		a.abortf(s.operands, "cannot find %s in %s; name its folder with -i or A_DIR", name, strings.Join(folders, ", "))
	case err != nil:
		a.abortf(s.operands, "cannot open %s: %v", name, dosfs.Cause(err))
	default:
		a.found[key] = found
	}
	return found, err == nil
}

func (a *assembler) include(s *statement)  { a.readFile(s, true) }
func (a *assembler) copyFile(s *statement) { a.readFile(s, false) }

func (a *assembler) readFile(s *statement, unlisted bool) {
	name, ok := a.findFile(s)
	if !ok {
		return
	}
	text, known := a.texts[name]
	if !known {
		var err error
		if text, err = textfile.Read(a.files, name); err != nil {
			a.abortf(s.operands, "cannot read %s: %v", name, dosfs.Cause(err))
			return
		}
		a.texts[name] = text
		a.fileBytes += len(text)
	}
	from := a.at
	if from.origin.includes == maxIncludeDepth {
		a.abortf(s.operands, "includes are nested more than %d deep; does %s include itself?", maxIncludeDepth, name)
		return
	}
	a.newBlock(s)
	a.read(&reader{rest: text, depth: a.reader.depth, origin: &origin{
		file:     name,
		from:     &from,
		includes: from.origin.includes + 1,
		calls:    from.origin.calls,
		unlisted: unlisted || from.origin.unlisted,
	}})
	a.newBlock(s)
}

// macroLibrary makes each member of an archive a macro, to be read when it is first called.
func (a *assembler) macroLibrary(s *statement) {
	name, ok := a.findFile(s)
	if !ok {
		return
	}
	var library *archive.Archive
	data, err := a.files.ReadFile(name)
	if err == nil {
		library, err = archive.Parse(data)
	}
	if err != nil {
		a.abortf(s.operands, "cannot read the macro library %s: %v", name, dosfs.Cause(err))
		return
	}
	if _, known := a.texts[name+"()"]; !known {
		a.texts[name+"()"] = ""
		a.fileBytes += len(data)
	}
	a.spend(len(data) + fileCost)
	for _, member := range library.Members {
		stem := strings.TrimSuffix(member.Name, path.Ext(member.Name))
		a.macros[strings.ToUpper(stem)] = &macro{name: stem, file: name + "(" + member.Name + ")", unread: &member}
	}
}

// fileCost is what opening a file takes from the budget.
const fileCost = 4096

// extract reads the definition of a library's macro, and nothing else in its member.
func (a *assembler) extract(entry *macro, s *statement) *macro {
	text, err := textfile.Decode(entry.unread.Data)
	if err != nil {
		a.errorf(s.operation, "cannot read %s: %v", entry.file, err)
		return nil
	}
	from, outer := a.at, a.reader
	a.reader = &reader{rest: text, origin: &origin{file: entry.file, from: &from, unlisted: true}}
	for a.reader.rest != "" && a.leaving == exitNone {
		if a.passLine() == ".macro" {
			definition := splitLine(a.at.text)
			a.defineMacro(&definition)
		}
	}
	from.order = a.at.order
	a.at, a.reader = from, outer
	if defined := foldedLookup(a.macros, entry.name); defined != nil && defined.unread == nil {
		return defined
	}
	a.errorf(s.operation, "%s does not define the macro %s", entry.file, entry.name)
	return nil
}
