package rig

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/board"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/debugger/trace"
	"github.com/c5xsim/c5xsim/internal/exit"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// FlagError reports a flag's value as wrong usage. It passes nil through.
func FlagError(flag, value string, err error) error {
	if err == nil {
		return nil
	}
	return exit.Usagef("--%s %.60s: %w", flag, value, err)
}

// Address evaluates an expression as an address. The machine may be nil.
func Address(text string, image *loader.Image, m *board.Machine) (uint16, error) {
	e, err := expr.Scope{Image: image}.ParseAddress(text)
	if err != nil {
		return 0, err
	}
	return e.Address(m)
}

// Count evaluates an expression as a number of things. The machine may be nil.
func Count(text string, image *loader.Image, m *board.Machine) (uint64, error) {
	e, err := expr.Scope{Image: image}.Parse(text)
	if err != nil {
		return 0, err
	}
	return e.Count(m)
}

// cutSpace splits "SPACE:REST".
func cutSpace(text string) (mem.Space, string, error) {
	name, rest, _ := strings.Cut(text, ":")
	space, ok := mem.ParseSpace(name)
	if !ok {
		return 0, "", errors.New("it must begin with prog, data or io, and a colon")
	}
	return space, rest, nil
}

func parseLoad(spec string, symbols *loader.Image) (rom loader.ROM, name string, err error) {
	place, name, _ := strings.Cut(spec, "=")
	if name == "" || !strings.Contains(place, ":") {
		return rom, "", errors.New("expected SPACE:ADDR=FILE")
	}
	if rom.Space, place, err = cutSpace(place); err == nil {
		rom.Address, err = Address(place, symbols, nil)
	}
	return rom, name, err
}

// Range is consecutive words of memory.
type Range struct {
	Space   mem.Space
	Address uint16
	Count   int
}

// ParseRange evaluates SPACE:ADDR:COUNT, in which the count may be left out for one word.
func ParseRange(text string, image *loader.Image, m *board.Machine) (r Range, err error) {
	if r.Space, text, err = cutSpace(text); err != nil {
		return r, err
	}
	address, countText := text, "1"
	if colon := strings.LastIndex(text, ":"); colon >= 0 {
		address, countText = text[:colon], text[colon+1:]
	}
	if r.Address, err = Address(address, image, m); err != nil {
		return r, err
	}
	count, err := Count(countText, image, m)
	if err == nil && count > loader.SpaceSize-uint64(r.Address) {
		err = fmt.Errorf("%d words from 0x%04x run past address 0xffff", count, r.Address)
	}
	r.Count = int(count)
	return r, err
}

// Words reads the range without side effects.
func (r Range) Words(m *board.Machine) []uint16 {
	words := make([]uint16, r.Count)
	for i := range words {
		words[i] = m.Peek(r.Space, r.Address+uint16(i))
	}
	return words
}

// ParseSchedule reads NAME@CYCLE[,CYCLE…], NAME/PERIOD or NAME@CYCLE/PERIOD.
func ParseSchedule(text string) ([]board.Schedule, error) {
	rest, period, periodic := strings.Cut(text, "/")
	name, cycles, timed := strings.Cut(rest, "@")
	if !periodic && !timed {
		return nil, errors.New("expected NAME@CYCLE[,CYCLE...], NAME/PERIOD or NAME@CYCLE/PERIOD")
	}
	interrupt, ok := board.ParseInterrupt(strings.TrimSpace(name))
	if !ok {
		return nil, fmt.Errorf("there is no interrupt %q: try int1 to int4 or nmi", name)
	}
	var every uint64
	if periodic {
		var err error
		if every, err = Count(period, nil, nil); err != nil {
			return nil, err
		} else if every == 0 {
			return nil, errors.New("the period must be at least one cycle")
		}
	}
	if !timed {
		cycles = period
	}
	var schedules []board.Schedule
	for cycle := range strings.SplitSeq(cycles, ",") {
		at, err := Count(cycle, nil, nil)
		if err != nil {
			return nil, err
		}
		schedules = append(schedules, board.Schedule{Interrupt: interrupt, At: at, Every: every})
	}
	return schedules, nil
}

// ParseSpan evaluates FROM:TO, of which TO is the first left out. Either may be missing, and so may both.
func ParseSpan(text string, image *loader.Image, m *board.Machine) (span trace.Span, err error) {
	span = trace.Everything
	from, to, found := strings.Cut(text, ":")
	if text != "" && !found {
		return span, errors.New("expected FROM:TO, FROM: or :TO")
	}
	if from != "" {
		span.First, err = Count(from, image, m)
	}
	if to != "" && err == nil {
		span.End, err = Count(to, image, m)
	}
	if err == nil && span.End <= span.First {
		err = errors.New("the range is empty: it ends just before TO")
	}
	return span, err
}

// ParseUntil evaluates an address, or finds the code of FILE:LINE.
func ParseUntil(text string, image *loader.Image, m *board.Machine) ([]uint16, error) {
	colon := strings.LastIndex(text, ":")
	number, err := strconv.Atoi(text[colon+1:])
	if colon < 0 || err != nil || strings.Contains(text, "?") {
		address, err := Address(text, image, m)
		return []uint16{address}, err
	}
	var addresses []uint16
	places, _ := image.FindLine(text[:colon], number)
	for _, place := range places {
		addresses = append(addresses, place.Address)
	}
	if len(addresses) == 0 {
		return nil, errors.New("the program has no code at or after that line")
	}
	return addresses, nil
}
