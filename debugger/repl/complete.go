package repl

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/cpu"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/mem"
)

// Complete returns the partial word at the end of a line, and the words that start with it.
func (s *Session) Complete(text string) (partial string, words []string) {
	partial = text[strings.LastIndexAny(text, " \t")+1:]
	before := strings.TrimSpace(strings.TrimSuffix(text, partial))
	found, _, err := s.find(before)
	switch {
	case before == "":
		words = s.wordsAfter("")
	case err != nil:
	case found.summary == "":
		words = s.wordsAfter(found.name)
	case found.takes == topics:
		words = s.wordsAfter("")
		for _, g := range groups() {
			words = append(words, g.name+" ")
		}
	case found.takes == files:
		partial, words = fileNames(partial)
	case found.takes == interrupts:
		for _, source := range cpu.Interrupts() {
			words = append(words, strings.ToLower(source.String()))
		}
	default:
		partial = partial[strings.LastIndexAny(partial, "[(+-*/&|^<>=!~,:@#")+1:]
		partial = strings.TrimPrefix(partial, "$")
		words = s.namesFor(found.takes, partial)
	}
	words = slices.DeleteFunc(words, func(word string) bool { return !strings.HasPrefix(word, partial) || plain.Text(word) != word })
	slices.Sort(words)
	return partial, slices.Compact(words)
}

func (s *Session) wordsAfter(parent string) (words []string) {
	for _, c := range s.commands {
		if own, word := c.lastWord(); own == parent {
			words = append(words, word+" ")
		}
	}
	return words
}

func (s *Session) namesFor(kind operand, partial string) (words []string) {
	if kind == locations {
		for _, symbol := range s.image().Symbols() {
			if isCodeSymbol(symbol) {
				words = append(words, symbol.Name)
				if partial != "" {
					words = append(words, strings.TrimPrefix(symbol.Name, "_"))
				}
			}
		}
		for _, file := range s.image().Files() {
			words = append(words, filepath.Base(file)+":")
		}
		return words
	}
	words = slices.Collect(s.scope().Names)
	if partial != "" && partial == strings.ToLower(partial) {
		for _, register := range cpu.Registers() {
			words = append(words, strings.ToLower(register.String()))
		}
	}
	return append(words, mem.Program.String()+"[", mem.Data.String()+"[", mem.IO.String()+"[")
}

func fileNames(path string) (partial string, words []string) {
	folder, partial := filepath.Split(path)
	entries, _ := os.ReadDir(filepath.Clean(folder)) // a folder that cannot be read offers nothing
	for _, entry := range entries {
		if name := entry.Name(); entry.IsDir() {
			words = append(words, name+"/")
		} else {
			words = append(words, name)
		}
	}
	return partial, words
}
