package link

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/toolchain/diag"
	"github.com/c5xsim/c5xsim/toolchain/link/internal/script"
)

// find returns the path of the file that a name on the command line or in a command file means.
func (l *linker) find(name script.Word, kind inputKind) (string, error) {
	folders, extension := l.nearFolders(name), ".obj"
	switch {
	case kind == libraryInput:
		folders, extension = slices.Concat(l.searchDirs, l.LibraryDirs, folders), ".lib"
	case kind == scriptInput:
		extension = ""
	case !onCommandLine(name):
		if source := l.sourceFor(name); source != "" {
			return source, nil
		}
		folders = slices.Concat(folders, l.searchDirs, l.LibraryDirs)
	}
	names := []string{dosfs.WithExtension(name.Text, extension), name.Text}
	if l.Assemble != nil && hasExtension(names[0], ".obj", ".o") {
		names = append(names, withoutExtension(names[0])+".asm")
	}
	var first error
	for _, candidate := range slices.Compact(names) {
		found, err := l.fsys.Find(candidate, folders...)
		if err == nil {
			return found, nil
		}
		if first == nil || errors.Is(first, fs.ErrNotExist) {
			first = err
		}
	}
	return "", first
}

// nearFolders are where a name is taken to start from: the current folder, as in TI's linker, and that of the
// command file. A build in memory is often started from elsewhere, so it prefers the latter.
func (l *linker) nearFolders(name script.Word) []string {
	beside := path.Dir(name.Pos.File())
	switch {
	case beside == ".":
		return []string{"."}
	case l.inMemory:
		return []string{beside, "."}
	}
	return []string{".", beside}
}

func (l *linker) addSearchDir(folder script.Word) {
	if path.IsAbs(folder.Text) {
		l.searchDirs = append(l.searchDirs, folder.Text)
		return
	}
	for _, near := range l.nearFolders(folder) {
		l.searchDirs = append(l.searchDirs, path.Join(near, dosfs.Slash(folder.Text)))
	}
}

func (l *linker) searchNotes(kind inputKind) []diag.Diagnostic {
	if kind != libraryInput {
		return nil
	}
	folders := append(slices.Concat(l.searchDirs, l.LibraryDirs), "the current folder")
	return []diag.Diagnostic{diag.Notef(diag.Pos{}, "looked in %s; -i and C_DIR add folders", strings.Join(folders, ", "))}
}

// noteSources remembers the sources among names, so that they can stand in for their objects.
func (l *linker) noteSources(names []string) {
	l.sources = map[string][]string{}
	for _, name := range names {
		if found, err := l.find(script.Word{Text: name}, plainInput); err == nil && l.Assemble != nil && isSource(found) {
			l.sources[stem(found)] = append(l.sources[stem(found)], found)
		}
	}
}

// sourceFor returns the named source that stands in for an object, or "". Folders count only to break a tie,
// because objects are often kept apart from their sources.
func (l *linker) sourceFor(object script.Word) string {
	candidates := l.sources[stem(object.Text)]
	if len(candidates) == 0 || !hasExtension(object.Text, "", ".obj", ".o") {
		return ""
	}
	for _, near := range l.nearFolders(object) {
		wanted := withoutExtension(path.Join(near, dosfs.Slash(object.Text)))
		for _, source := range candidates {
			if strings.EqualFold(withoutExtension(source), wanted) {
				return source
			}
		}
	}
	return candidates[0]
}

func withoutExtension(name string) string { return strings.TrimSuffix(name, path.Ext(name)) }

// stem is a file's name without folder, extension or letter case.
func stem(name string) string { return strings.ToLower(withoutExtension(path.Base(dosfs.Slash(name)))) }
