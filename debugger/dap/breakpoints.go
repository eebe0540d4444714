package dap

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/go-dap"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/loader"
)

const interruptFilter = "interrupts"

// breakpoints holds the editor's, which outlive a restart. Each request replaces one group:
// those of a source, or all of one kind.
type breakpoints struct {
	groups  map[string][]*breakpoint
	planted map[*debugger.Breakpoint]*breakpoint
	lastID  int
}

// wish is a breakpoint as the editor asks for it.
type wish struct {
	reason string // that a stop gives
	kind   debugger.Kind
	target string // a location, a thing to watch or, with line, a source's path
	line   int
	frame  int

	condition, hitCondition, logMessage string
}

type breakpoint struct {
	wish
	id     int
	core   *debugger.Breakpoint // nil if it could not be set
	failed error
}

// replace makes a group's breakpoints those wished for. One that stays keeps its count of hits.
func (s *server) replace(group string, wishes []wish) (body, error) {
	if s.groups == nil {
		s.groups, s.planted = map[string][]*breakpoint{}, map[*debugger.Breakpoint]*breakpoint{}
	}
	old := map[wish][]*breakpoint{}
	for _, b := range s.groups[group] {
		old[b.wish] = append(old[b.wish], b)
	}
	s.groups[group] = nil
	reports := make([]dap.Breakpoint, len(wishes))
	for i, w := range wishes {
		var b *breakpoint
		if same := old[w]; len(same) > 0 {
			b, old[w] = same[0], same[1:]
		} else {
			s.lastID++
			b = &breakpoint{wish: w, id: s.lastID}
		}
		if b.core == nil {
			s.plant(b)
		}
		s.groups[group], reports[i] = append(s.groups[group], b), s.report(b)
	}
	for _, unwanted := range old {
		for _, b := range unwanted {
			if delete(s.planted, b.core); b.core != nil && s.Program != nil {
				s.Debugger.Delete(b.core)
			}
		}
	}
	return dap.SetBreakpointsResponseBody{Breakpoints: reports}, nil
}

// replantBreakpoints sets them all in a program that has just been loaded.
func (s *server) replantBreakpoints() {
	clear(s.planted)
	for _, group := range slices.Sorted(maps.Keys(s.groups)) {
		for _, b := range s.groups[group] {
			s.plant(b)
			s.event("breakpoint", dap.BreakpointEventBody{Reason: "changed", Breakpoint: s.report(b)})
		}
	}
}

func (s *server) plant(b *breakpoint) {
	if b.core, b.failed = s.setInCore(b.wish); b.failed != nil {
		b.core = nil
		return
	}
	s.planted[b.core], b.core.Disabled = b, s.config.NoDebug
	if d := s.Debugger; b.logMessage != "" {
		b.core.Instead = func() { fmt.Fprintln(&s.sender, interpolate(d, b.logMessage)) }
	}
}

func (s *server) setInCore(w wish) (core *debugger.Breakpoint, err error) {
	if s.Program == nil {
		return nil, errNotLaunched
	}
	ignore, err := hitsToIgnore(w.hitCondition)
	if err != nil {
		return nil, err
	}
	switch d := s.Debugger; {
	case w.kind == debugger.OnInterrupt:
		core, err = d.CatchInterrupt("", "")
	case w.kind.Watches():
		if core, err = d.Watch(w.kind, w.target, w.condition, w.frame); err != nil && w.kind == debugger.OnWrite {
			core, err = d.Watch(debugger.OnChange, w.target, w.condition, w.frame) // a register
		}
	case w.line > 0:
		var file string
		if file, err = s.recordedName(w.target); err == nil {
			core, err = d.Break(file+":"+strconv.Itoa(w.line), w.condition)
		}
	default:
		core, err = d.Break(w.target, w.condition)
	}
	if err == nil {
		core.Ignore = ignore
	}
	return core, err
}

// hitsToIgnore reads a hit condition: N or >=N stops from the Nth hit on, and >N after it.
func hitsToIgnore(condition string) (int, error) {
	text, exclusive := strings.CutPrefix(strings.TrimPrefix(strings.TrimSpace(condition), ">="), ">")
	count, err := strconv.ParseUint(cmp.Or(strings.TrimSpace(text), "0"), 10, 31)
	if err != nil {
		return 0, fmt.Errorf("a hit count is N, >=N or >N, not %+.40q", condition)
	}
	if exclusive {
		return int(count), nil
	}
	return max(int(count)-1, 0), nil
}

// interpolate replaces each {expression} of a log message by its value.
func interpolate(d *debugger.Debugger, message string) string {
	var text strings.Builder
	for {
		before, rest, _ := strings.Cut(message, "{")
		inner, after, closed := strings.Cut(rest, "}")
		if !closed {
			return text.String() + message
		}
		inner, format := cutFormat(inner)
		value, err := "", errAssignment
		if !expr.IsAssignment(inner) {
			value, _, err = d.Show(inner, format, 0)
		}
		if err != nil {
			value = "<" + err.Error() + ">"
		}
		text.WriteString(before + value)
		message = after
	}
}

func (s *server) report(b *breakpoint) dap.Breakpoint {
	report := dap.Breakpoint{Id: b.id, Verified: b.core != nil}
	if b.core == nil {
		report.Message = b.failed.Error()
	} else if len(b.core.Sites) > 0 && s.Program != nil {
		site := b.core.Sites[0]
		report.InstructionReference = codeReference(site.Address)
		if source := s.sourceOf(site.SourceLine); source != nil && (b.line > 0 || b.reason != "breakpoint") {
			report.Source, report.Line = source, site.Line-s.lineBase()
		}
	}
	return report
}

func (s *server) setSourceBreakpoints(arguments dap.SetBreakpointsArguments) (body, error) {
	source, asked := arguments.Source, arguments.Breakpoints
	if asked == nil {
		for _, line := range arguments.Lines {
			asked = append(asked, dap.SourceBreakpoint{Line: line})
		}
	}
	listing, listed := s.listing(source.SourceReference)
	wishes := make([]wish, len(asked))
	for i, b := range asked {
		line := max(b.Line+s.lineBase(), 1)
		wishes[i] = wish{reason: "breakpoint", target: source.Path, line: line, condition: b.Condition, hitCondition: b.HitCondition, logMessage: b.LogMessage}
		if listed {
			wishes[i].target, wishes[i].line = "*"+codeReference(listing.addressOf(line)), 0
		}
	}
	if listed {
		return s.replace("listing "+listing.name(), wishes)
	}
	return s.replace("source "+source.Path, wishes)
}

func (s *server) setFunctionBreakpoints(arguments dap.SetFunctionBreakpointsArguments) (body, error) {
	var wishes []wish
	for _, b := range arguments.Breakpoints {
		wishes = append(wishes, wish{reason: "function breakpoint", target: b.Name, condition: b.Condition, hitCondition: b.HitCondition})
	}
	return s.replace("functions", wishes)
}

func (s *server) setInstructionBreakpoints(arguments dap.SetInstructionBreakpointsArguments) (body, error) {
	var wishes []wish
	for _, b := range arguments.Breakpoints {
		target := fmt.Sprintf("*(%s)%+d", b.InstructionReference, b.Offset)
		if address, err := loader.ParseAddress(b.InstructionReference); err == nil {
			target = fmt.Sprintf("*%#x", int(address)+b.Offset)
		}
		wishes = append(wishes, wish{reason: "instruction breakpoint", target: target, condition: b.Condition, hitCondition: b.HitCondition})
	}
	return s.replace("instructions", wishes)
}

func (s *server) setExceptionBreakpoints(arguments dap.SetExceptionBreakpointsArguments) (body, error) {
	var wishes []wish
	if slices.Contains(arguments.Filters, interruptFilter) {
		wishes = []wish{{reason: "interrupt", kind: debugger.OnInterrupt}}
	}
	return s.replace("exceptions", wishes)
}

// frameMark ends a dataId that means something only in a frame other than the first.
const frameMark = " in frame "

func (s *server) setDataBreakpoints(arguments dap.SetDataBreakpointsArguments) (body, error) {
	var wishes []wish
	for _, b := range arguments.Breakpoints {
		w := wish{reason: "data breakpoint", kind: debugger.OnWrite, condition: b.Condition, hitCondition: b.HitCondition}
		switch b.AccessType {
		case "read":
			w.kind = debugger.OnRead
		case "readWrite":
			w.kind = debugger.OnAccess
		}
		target, frame, _ := strings.Cut(b.DataId, frameMark)
		w.target = target
		w.frame, _ = strconv.Atoi(frame)
		wishes = append(wishes, w)
	}
	return s.replace("data", wishes)
}

func (s *server) dataBreakpointInfo(arguments dap.DataBreakpointInfoArguments) (body, error) {
	target, frame := arguments.Name, frameIndex(arguments.FrameId)
	if arguments.VariablesReference != 0 {
		v, in, err := s.member(arguments.VariablesReference, arguments.Name)
		if err != nil {
			return dap.DataBreakpointInfoResponseBody{Description: err.Error()}, nil
		}
		target, frame = v.Expr.String(), in
	}
	access, local := []dap.DataBreakpointAccessType{"write", "read", "readWrite"}, len(s.Debugger.Locals(frame)) > 0
	if v, err := s.Debugger.Evaluate(target, frame); err == nil && !v.Expr.IsConstant() {
		if at, ok, _ := v.Expr.Place(s.Debugger.Machine()); !ok || at.InRegister {
			access = access[:1]
		}
	} else if _, err := s.Debugger.ParseRange(target, frame); err != nil {
		return dap.DataBreakpointInfoResponseBody{Description: err.Error()}, nil
	}
	if local && frame > 0 {
		target += frameMark + strconv.Itoa(frame)
	}
	return dap.DataBreakpointInfoResponseBody{DataId: target, Description: arguments.Name, AccessTypes: access, CanPersist: !local}, nil
}
