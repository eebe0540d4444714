package repl

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/textfile"
)

// sources finds and keeps the text of source files.
type sources struct {
	added, beside []string // folders: the user's, and those of the program's files
	loaded        time.Time
	texts         map[string]sourceText
}

type sourceText struct {
	lines []string
	err   error
}

func (s *sources) reset(inputs []string) {
	s.beside, s.loaded, s.texts = []string{"."}, time.Now(), map[string]sourceText{}
	for _, input := range inputs {
		if folder := filepath.Dir(input); !slices.Contains(s.beside, folder) {
			s.beside = append(s.beside, folder)
		}
	}
}

// find also tries the bare name, since the path is that of the computer that built the program.
func (s *sources) find(files *dosfs.FS, name string) (string, error) {
	folders := slices.Concat(s.added, s.beside)
	if found, err := files.Find(name, folders...); err == nil {
		return found, nil
	}
	return files.Find(path.Base(dosfs.Slash(name)), folders...)
}

func (s *sources) paths(names []string) (paths []string) {
	files := dosfs.Host()
	for _, name := range names {
		if found, err := s.find(files, name); err == nil {
			paths = append(paths, found)
		}
	}
	return paths
}

// sourceLines returns a file's lines, and warns once if it has changed since the program was loaded.
func (s *Session) sourceLines(name string) ([]string, error) {
	source, known := s.sources.texts[name]
	if !known {
		source.lines, source.err = s.readSource(name)
		s.sources.texts[name] = source
	}
	return source.lines, source.err
}

func (s *Session) readSource(name string) (lines []string, err error) {
	files := dosfs.Host()
	found, _ := s.sources.find(files, name)
	info, err := os.Stat(found)
	if err != nil || !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not here; give its folder with directory", plain.Text(name))
	}
	if info.ModTime().After(s.sources.loaded) && info.ModTime().Before(time.Now()) {
		s.printf("%s\n", s.alarm(plain.Text(name)+" has changed since it was loaded; restart builds it again."))
	}
	text, err := textfile.Read(files, found)
	for _, line := range textfile.Lines(text) {
		lines = append(lines, line)
	}
	return lines, err
}

func (s *Session) directory(c call) error {
	folder := unquote(c.args)
	if _, err := os.ReadDir(folder); err != nil {
		return err
	}
	s.sources.added = append([]string{folder}, s.sources.added...)
	clear(s.sources.texts)
	return nil
}

func (s *Session) showSourceLine(at debugger.SourceLine) {
	if at.Line == 0 {
		return
	}
	if lines, err := s.sourceLines(at.File); err == nil && at.Line <= len(lines) {
		s.showNumbered(at.Line, lines[at.Line-1], "")
	}
}

// showNumbered starts the text at a tab stop, so that its own tabs line up.
func (s *Session) showNumbered(number int, text, mark string) {
	s.printf("%s%s%s\n", s.faint(fmt.Sprintf("%-5d", number)), s.changed(fmt.Sprintf("%-3s", mark)), strings.TrimRight(plain.Line(text), " \t"))
}

// listing is the lines that list showed last.
type listing struct {
	file        string
	first, last int
}

// inListedFile takes a bare line number for one of the file last listed, as gdb does.
func (s *Session) inListedFile(location string) string {
	if _, err := strconv.ParseUint(location, 10, 31); err == nil && s.listed.file != "" {
		return s.listed.file + ":" + location
	}
	return location
}

func (s *Session) list(c call) error {
	wanted, err := s.chooseLines(c.args)
	if err != nil {
		return err
	}
	lines, err := s.sourceLines(wanted.file)
	if err != nil {
		return err
	}
	if wanted.first > len(lines) {
		return fmt.Errorf("%s has only %s", plain.Text(wanted.file), counted(len(lines), "line"))
	}
	here := s.selected().SourceLine
	wanted.first, wanted.last = max(wanted.first, 1), min(wanted.last, len(lines))
	for number := wanted.first; number <= wanted.last; number++ {
		mark := ""
		if here == (debugger.SourceLine{File: wanted.file, Line: number}) {
			mark = "=>"
		}
		s.showNumbered(number, lines[number-1], mark)
	}
	if s.listed, s.again = wanted, "list"; c.args == "-" {
		s.again = "list -"
	}
	return nil
}

func (s *Session) chooseLines(text string) (listing, error) {
	before := s.listed
	switch {
	case before.file != "" && (text == "" || text == "+"):
		return listing{before.file, before.last + 1, before.last + s.listSize}, nil
	case before.file != "" && text == "-" && before.first == 1:
		return before, errors.New("that was the start of the file")
	case before.file != "" && text == "-":
		return listing{before.file, before.first - s.listSize, before.first - 1}, nil
	}
	first, last, isRange := strings.Cut(text, ",")
	at, err := s.lineOf(strings.TrimSpace(first))
	switch last = strings.TrimSpace(last); {
	case err != nil:
		return before, err
	case !isRange:
		start := max(at.Line-s.listSize/2, 1)
		return listing{at.File, start, start + s.listSize - 1}, nil
	case last == "":
		return listing{at.File, at.Line, at.Line + s.listSize - 1}, nil
	}
	end, err := s.lineOf(last)
	return listing{at.File, at.Line, end.Line}, err
}

// lineOf finds the line that a location means, even one that made no code.
func (s *Session) lineOf(location string) (at debugger.SourceLine, err error) {
	if location == "" || location == "." || location == "-" {
		at = s.selected().SourceLine
	} else if at, err = s.debugger.LineOf(s.inListedFile(location)); err != nil {
		return at, err
	}
	if at.File == "" {
		err = errors.New("there is no source line for that address; disassemble shows the code")
	}
	return at, err
}

func (s *Session) infoLine(c call) error {
	sites, err := s.debugger.Resolve(s.inListedFile(c.args))
	for _, site := range sites {
		if site.Line == 0 {
			s.printf("No source line made %s.\n", s.named(site.Address, site.Symbol))
		} else {
			s.printf("%s is at %s.\n", s.fileLine(site.SourceLine), s.named(site.Address, site.Symbol))
		}
	}
	return err
}

func (s *Session) infoSources(call) error {
	names := s.image().Files()
	if len(names) == 0 {
		s.printf("The program has no source lines.\n")
	}
	for _, name := range names {
		note := ""
		if len(s.sources.paths([]string{name})) == 0 {
			note = " (not found)"
		}
		s.printf("%s%s\n", s.file(plain.Text(name)), note)
	}
	return nil
}
