package repl

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/internal/dosfs"
	"github.com/c5xsim/c5xsim/internal/outfile"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/signals"
	"github.com/c5xsim/c5xsim/loader"
)

// savedRate is the sample rate of a WAV made from memory, which has none of its own.
const savedRate = 8000

// inputs lists the files that no command may overwrite.
func (s *Session) inputs() []string {
	return slices.Concat(s.options.Target.Inputs, s.scripts, s.sources.paths(s.image().Files()))
}

func (s *Session) write(path string, data []byte) error {
	return outfile.Write(path, data, s.inputs()...)
}

func (s *Session) saveMachine(c call) error {
	if s.options.Target.Save == nil {
		return errors.New("this machine cannot be saved")
	}
	var data bytes.Buffer
	if err := s.options.Target.Save(&data); err != nil {
		return err
	}
	return s.write(unquote(c.args), data.Bytes())
}

// saveNames may replace a file of names that was read, since those are among the names it writes.
func (s *Session) saveNames(c call) error {
	path := unquote(c.args)
	var data bytes.Buffer
	if err := s.image().WriteNames(&data); err != nil {
		return err
	}
	if old, err := dosfs.Host().ReadFile(path); err == nil && len(old) > 0 && new(loader.Image).ReadNames(path, old) == nil && slices.Contains(s.options.Target.Inputs, filepath.ToSlash(path)) {
		return outfile.Write(path, data.Bytes())
	}
	return s.write(path, data.Bytes())
}

func (s *Session) loadNames(c call) error {
	path := unquote(c.args)
	data, err := dosfs.Host().ReadFile(path)
	if err != nil {
		return err
	}
	return s.image().ReadNames(path, data)
}

func holdsSamples(path string) bool {
	return slices.Contains([]string{".wav", ".txt", ".csv", ".dat"}, strings.ToLower(filepath.Ext(path)))
}

func (s *Session) saveMemory(c call) error {
	path, target := cutFile(c.args)
	if target == "" {
		return c.misused()
	}
	r, err := s.dataRange(target)
	if err != nil {
		return err
	}
	return s.saveRange(path, r)
}

func (s *Session) dump(c call) error {
	kind, rest := cutWord(strings.TrimPrefix(c.args, "binary"))
	path, rest := cutFile(rest)
	bounds := splitArguments(rest)
	if kind != "memory" || rest == "" || len(bounds) > 2 {
		return c.misused()
	}
	r, err := s.dataRange(bounds[0])
	if err == nil && len(bounds) == 2 {
		r, err = s.extend(r, bounds[1], 0)
	}
	if err != nil {
		return err
	}
	return s.saveRange(path, r)
}

func (s *Session) saveRange(path string, r debugger.Range) error {
	data, err := encodeWords(path, s.debugger.Read(r))
	if err == nil {
		err = s.write(path, data)
	}
	if err == nil {
		s.printf("Wrote %s to %s.\n", counted(r.Words, "word"), plain.Text(path))
	}
	return err
}

func encodeWords(path string, words []uint16) ([]byte, error) {
	if !holdsSamples(path) {
		return binary.Append(nil, binary.LittleEndian, words)
	}
	var data bytes.Buffer
	samples := signals.NewSampleWriter(&data, path)
	for _, word := range words {
		if err := samples.Put(int16(word), savedRate); err != nil {
			return nil, err
		}
	}
	err := samples.Close()
	return data.Bytes(), err
}

func (s *Session) loadMemory(c call) error {
	path, target := cutFile(c.args)
	if word, rest := cutWord(target); word == "binary" {
		target = cmp.Or(rest, word)
	}
	if target == "" {
		return c.misused()
	}
	r, err := s.dataRange(target)
	if err != nil {
		return err
	}
	segments, err := readWords(path, r)
	if err != nil {
		return err
	}
	for _, segment := range segments {
		if r.Words > 1 && len(segment.Words) > r.Words {
			return fmt.Errorf("%s holds %d words, but %s only %d", path, len(segment.Words), r, r.Words)
		}
		if err := s.debugger.Write(segment.Space, segment.Load, segment.Words); err != nil {
			return err
		}
		s.printf("Loaded %s at %s %s.\n", counted(len(segment.Words), "word"), segment.Space, s.addressText(segment.Space, segment.Load))
	}
	return nil
}

func readWords(path string, r debugger.Range) ([]*loader.Segment, error) {
	if !holdsSamples(path) {
		image, err := loader.ROM{Space: r.Space, Address: r.Address}.Open(dosfs.Host(), path)
		if err != nil {
			return nil, err
		}
		return image.Segments, nil
	}
	data, err := dosfs.Host().ReadFile(path)
	if err != nil {
		return nil, err
	}
	samples, _, err := signals.ReadAll(bytes.NewReader(data), path)
	words := make([]uint16, len(samples))
	for i, sample := range samples {
		words[i] = uint16(sample)
	}
	return []*loader.Segment{loader.NewSegment(path, r.Space, r.Address, words)}, err
}
