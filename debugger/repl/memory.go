package repl

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/internal/plot"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

const (
	mostMatchesShown = 50
	chartRows        = 14
)

func (s *Session) fill(c call) error {
	arguments := splitArguments(c.args)
	if len(arguments) < 2 {
		return c.misused()
	}
	r, err := s.dataRange(arguments[0])
	if err != nil {
		return err
	}
	pattern, err := s.words(arguments[1:])
	if err != nil {
		return err
	}
	if len(pattern) == 0 || len(pattern) > r.Words {
		return fmt.Errorf("%s holds %s, and the pattern %d; give a range such as START@COUNT", r, counted(r.Words, "word"), len(pattern))
	}
	return s.debugger.Write(r.Space, r.Address, slices.Repeat(pattern, r.Words/len(pattern)+1)[:r.Words])
}

func (s *Session) search(c call) error {
	r, values, err := s.searchRange(splitArguments(c.args))
	if err != nil {
		return err
	}
	pattern, err := s.words(values)
	if err != nil {
		return err
	}
	if len(pattern) == 0 {
		return c.misused()
	}
	found := s.debugger.Find(r, pattern)
	for _, address := range found[:min(len(found), mostMatchesShown)] {
		s.printf("%s\n", s.addressText(r.Space, address))
	}
	s.debugger.Define("numfound", expr.Number(int64(len(found))))
	if len(found) == 0 {
		s.printf("Pattern not found.\n")
		return nil
	}
	s.debugger.Define("_", expr.Number(int64(found[len(found)-1])))
	if len(found) > mostMatchesShown {
		s.printf("...\n")
	}
	s.printf("%s found.\n", counted(len(found), "pattern"))
	return nil
}

// searchRange takes the range off the front of find's arguments.
func (s *Session) searchRange(arguments []string) (debugger.Range, []string, error) {
	if space, ok := mem.ParseSpace(arguments[0]); ok {
		return debugger.Range{Space: space, Words: loader.SpaceSize}, arguments[1:], nil
	}
	r, err := s.dataRange(arguments[0])
	if err != nil || r.Words > 1 || len(arguments) < 2 {
		return r, arguments[1:], err
	}
	r, err = s.extend(r, arguments[1], 1)
	return r, arguments[2:], err
}

// extend stretches a range to END or by +COUNT. Extra is 1 if END itself is included.
func (s *Session) extend(r debugger.Range, end string, extra int) (debugger.Range, error) {
	var words int
	if count, isCount := strings.CutPrefix(end, "+"); isCount {
		n, err := s.count(count, 0)
		if err != nil {
			return r, err
		}
		words = int(min(n, loader.SpaceSize))
	} else if last, err := s.debugger.ParseRangeIn(r.Space, end, s.frame); err == nil {
		words = int(last.Address) + extra - int(r.Address)
	} else if n, _ := s.count(end, 0); n == loader.SpaceSize {
		words = loader.SpaceSize
	} else {
		return r, err
	}
	if words < 1 {
		return r, fmt.Errorf("the range from 0x%04x to %s is empty", r.Address, end)
	}
	r.Words = min(words, loader.SpaceSize-int(r.Address))
	return r, nil
}

func charting(isSpectrum bool) func(*Session, call) error {
	return func(s *Session, c call) error {
		arguments, file := splitArguments(c.args), ""
		if last := unquote(arguments[len(arguments)-1]); len(arguments) > 1 && plot.CheckName(last) == nil {
			arguments, file = arguments[:len(arguments)-1], last
		}
		if len(arguments) > 2 || len(arguments) == 2 && !isSpectrum {
			return c.misused()
		}
		values, fullScale, err := s.signal(arguments[0], c.format)
		if err != nil {
			return err
		}
		title := plain.Text(arguments[0])
		if !isSpectrum {
			return s.draw(plot.WaveformOf(title, values, 0), file)
		}
		rate, err := s.count(strings.Join(arguments[1:], ""), 0)
		if err != nil {
			return err
		}
		return s.draw(plot.SpectrumOf(title, values, float64(rate), fullScale), file)
	}
}

// signal reads a buffer as numbers, and says how large they could be.
func (s *Session) signal(target, letters string) (values []float64, fullScale float64, err error) {
	format, err := parseFormat(letters)
	if err != nil {
		return nil, 0, err
	}
	if !slices.Contains([]byte{0, 'd', 'u', 'q'}, format.Letter) {
		return nil, 0, errors.New("a chart's format is d, u or a Q format")
	}
	r, err := s.dataRange(target)
	if err != nil {
		return nil, 0, err
	}
	for _, value := range s.debugger.Values(r, format.Words()) {
		if format.Letter == 'u' {
			values = append(values, float64(value.Unsigned))
		} else {
			values = append(values, value.Scaled(format.Fraction))
		}
	}
	if len(values) < 2 {
		return nil, 0, fmt.Errorf("say how many words to draw, as in %s@64", target)
	}
	return values, math.Ldexp(1, 16*format.Words()-1-int(format.Fraction)), nil
}

func (s *Session) draw(chart plot.Chart, file string) error {
	if file == "" {
		return chart.WriteText(s.out, min(s.columns, 2*defaultColumns), chartRows)
	}
	data, err := chart.Encode(file)
	if err != nil {
		return err
	}
	return s.write(file, data)
}
