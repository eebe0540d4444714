package repl

import (
	"errors"
	"slices"

	"github.com/c5xsim/c5xsim/debugger"
)

const userGroup = "user"

// group is a part of the command table, and a topic of help.
type group struct {
	name, title string
	commands    func() []*command
}

func groups() []group {
	return []group{
		{"running", "Running", runningCommands},
		{"reverse", "Running backwards", reverseCommands},
		{"breakpoints", "Stopping", stoppingCommands},
		{"data", "Values and memory", dataCommands},
		{"stack", "Calls, source and code", codeCommands},
		{"status", "The state of things", infoCommands},
		{"files", "Names and files", fileCommands},
		{"support", "Scripts and help", scriptCommands},
	}
}

func commandTable() []*command {
	var table []*command
	for _, g := range groups() {
		for _, c := range g.commands() {
			c.group = g.name
			table = append(table, c)
		}
	}
	return slices.Clip(table)
}

func also(aliases ...string) []string { return aliases }

func stepper(name, alias, summary string, motion debugger.Motion, direction debugger.Direction) *command {
	return &command{name: name, aliases: also(alias), usage: "[N]", summary: summary, repeats: true, run: stepping(motion, direction)}
}

func runningCommands() []*command {
	const forward = debugger.Forward
	return []*command{
		{name: "continue", aliases: also("c", "cont", "fg"), usage: "[N]", repeats: true, run: continuing(forward),
			summary: "Run until something stops the machine.",
			detail:  "With N, pass the breakpoint that stopped it N-1 more times. Ctrl-C stops it too."},
		stepper("step", "s", "Run to another source line, into calls and macros.", debugger.StepLine, forward),
		stepper("next", "n", "Run to another source line, over calls and macros.", debugger.NextLine, forward),
		stepper("stepi", "si", "Execute one instruction with all its repetitions, or enter an interrupt.", debugger.StepInstruction, forward),
		stepper("nexti", "ni", "Execute one instruction, running through a call or an interrupt.", debugger.NextInstruction, forward),
		{name: "finish", aliases: also("fin"), repeats: true, run: finishing(forward),
			summary: "Run until the selected call, interrupt or macro ends."},
		{name: "until", aliases: also("u"), usage: "[LOCATION]", takes: locations, repeats: true, run: (*Session).until,
			summary: "Run to a location, or out of the present loop.",
			detail:  "It also stops when the present call returns."},
		{name: "advance", usage: "LOCATION", takes: locations, run: (*Session).until,
			summary: "Run to a location, or until the present call returns."},
		{name: "cycle", usage: "[+|-]N", repeats: true, run: (*Session).goToCycle,
			summary: "Go to cycle N, or N cycles on or back.",
			detail:  "It stops at the first instruction boundary at or after that cycle. Going back, it passes over breakpoints."},
		{name: "jump", aliases: also("j"), usage: "LOCATION", takes: locations, run: (*Session).jump,
			summary: "Continue from another place."},
		{name: "call", usage: "LOCATION", takes: locations, run: (*Session).callRoutine,
			summary: "Call a subroutine from here, and run until it returns.",
			detail:  "Set up its arguments first. What it changes stays changed."},
		{name: "raise", usage: "INTERRUPT", takes: interrupts, run: (*Session).raise,
			summary: "Request an interrupt now, such as int1 or nmi."},
		{name: "run", aliases: also("r"), run: (*Session).runAgain,
			summary: "Run from the beginning.",
			detail:  "If the machine has moved, this is restart and then continue."},
		{name: "start", run: (*Session).start, summary: "Run from the beginning to main, if there is one."},
		{name: "restart", aliases: also("starti", "reset"), run: (*Session).restart,
			summary: "Build and load the program again, and wait at its entry point.",
			detail:  "It picks up edited sources, and starts input and output files afresh. Breakpoints, displays and names stay."},
	}
}

func reverseCommands() []*command {
	const backward = debugger.Backward
	return []*command{
		{name: "reverse-continue", aliases: also("rc"), usage: "[N]", repeats: true, run: continuing(backward),
			summary: "Run backwards to the last breakpoint or watchpoint that was passed.",
			detail:  "A watchpoint stops just before the instruction that made the access, so this tells who last wrote a word."},
		stepper("reverse-step", "rs", "Go back a source line, into calls and macros.", debugger.StepLine, backward),
		stepper("reverse-next", "rn", "Go back a source line, over calls and macros.", debugger.NextLine, backward),
		stepper("reverse-stepi", "rsi", "Undo one instruction, or the entry to an interrupt.", debugger.StepInstruction, backward),
		stepper("reverse-nexti", "rni", "Undo one instruction, or a whole call.", debugger.NextInstruction, backward),
		{name: "reverse-finish", aliases: also("rf"), repeats: true, run: finishing(backward),
			summary: "Go back to just before the selected call or interrupt."},
		{name: "record", usage: "[full]", run: (*Session).infoRecord, summary: "Show the history, which is always being recorded."},
	}
}

func stoppingCommands() []*command {
	const watchUsage = "TARGET [if CONDITION]"
	return []*command{
		{name: "break", aliases: also("b", "br", "hbreak"), usage: "[LOCATION] [if CONDITION]", takes: locations, run: breaking(false),
			summary: "Stop before an instruction.",
			detail:  "It changes no memory, so it works in ROM and in code that is copied to its run address later."},
		{name: "tbreak", aliases: also("tb", "thbreak"), usage: "[LOCATION] [if CONDITION]", takes: locations, run: breaking(true),
			summary: "Stop before an instruction, once."},
		{name: "watch", aliases: also("wa"), usage: watchUsage, run: watching(debugger.OnChange),
			summary: "Stop when memory, a register or an expression changes.",
			detail:  "TARGET is a RANGE, a register, a status field or an expression over them. Any write to a port or a peripheral counts as a change."},
		{name: "wwatch", usage: "RANGE [if CONDITION]", run: watching(debugger.OnWrite),
			summary: "Stop when memory is written, even with the value that it had."},
		{name: "rwatch", usage: "RANGE [if CONDITION]", run: watching(debugger.OnRead), summary: "Stop when memory or a port is read."},
		{name: "awatch", usage: "RANGE [if CONDITION]", run: watching(debugger.OnAccess), summary: "Stop when memory or a port is read or written."},
		{name: "catch", summary: "Stop at an event."},
		{name: "catch interrupt", aliases: also("signal"), usage: "[INTERRUPT] [if CONDITION]", takes: interrupts, run: (*Session).catchInterrupt,
			summary: "Stop on entering one hardware interrupt, or any."},
		{name: "catch cycle", usage: "N [if CONDITION]", run: (*Session).catchCycle,
			summary: "Stop at the first instruction boundary at or after cycle N."},
		{name: "dprintf", usage: `LOCATION, "FORMAT"[, VALUE...]`, takes: locations, run: (*Session).dprintf,
			summary: "Print as printf does each time a place is reached, and carry on."},
		{name: "condition", usage: "NUMBER [CONDITION]", run: (*Session).condition, summary: "Change or remove a breakpoint's condition."},
		{name: "ignore", usage: "NUMBER COUNT", run: (*Session).ignore, summary: "Pass a breakpoint COUNT times without stopping."},
		{name: "commands", usage: "[NUMBER...]", hasBody: true, run: (*Session).attachCommands,
			summary: "Give the lines up to end to a breakpoint, to run at each stop.",
			detail:  "Without NUMBER it means the newest. A first line of silent hides the stop. A command that runs the machine ends the list."},
		{name: "delete", aliases: also("d", "del"), usage: "[NUMBER...]", run: (*Session).deleteBreakpoints,
			summary: "Delete breakpoints and watchpoints: some, as in 1 3-5, or all."},
		{name: "clear", usage: "[LOCATION]", takes: locations, run: (*Session).clear, summary: "Delete the breakpoints at a place."},
		{name: "disable", aliases: also("dis"), usage: "[NUMBER...]", run: enabling(false), summary: "Switch breakpoints off."},
		{name: "enable", aliases: also("en"), usage: "[NUMBER...]", run: enabling(true), summary: "Switch breakpoints on again."},
	}
}

func dataCommands() []*command {
	return []*command{
		{name: "print", aliases: also("p", "inspect"), usage: "[/FORMAT] [EXPRESSION]", run: (*Session).print,
			summary: "Show a value, or with START@COUNT several.",
			detail:  "A label stands for its address, and data[label] for the word there. Values are kept as $1, $2 and so on, and the last as $."},
		{name: "x", usage: "[/COUNTFORMAT] [RANGE]", run: (*Session).examine,
			summary: "Examine memory, as in x/8q15 coeffs or x/5i PC.",
			detail: "Besides those of print, the formats are i for instructions and s for a string with a character to a word. " +
				"A closing l reads pairs of words, low first, as f and q16 to q31 always do. Enter shows what follows."},
		{name: "set", usage: "TARGET = VALUE[, VALUE...]", run: (*Session).set,
			summary: "Change a register, a field, memory, a C variable or a $variable of your own.",
			detail: "A list fills consecutive words, ROM included. A change made in the past starts a new future. " +
				"The settings are set width N, set listsize N and set trace-commands on|off; gdb's pagination, confirm, height and print are accepted and do nothing."},
		{name: "display", aliases: also("disp"), usage: "[/FORMAT] [EXPRESSION]", run: (*Session).display,
			summary: "Show a value at every stop.", detail: "With a count, i or s in the format it shows memory as x does."},
		{name: "undisplay", usage: "[NUMBER...]", run: (*Session).undisplay, summary: "Stop showing some displays, or all."},
		{name: "ptype", aliases: also("whatis"), usage: "EXPRESSION", run: (*Session).ptype, summary: "Show a value's type."},
		{name: "fill", usage: "RANGE, VALUE[, VALUE...]", run: (*Session).fill, summary: "Fill memory with a value or a pattern."},
		{name: "find", usage: "RANGE, VALUE[, VALUE...]", run: (*Session).search,
			summary: `Search memory for words, or a "string".`,
			detail:  "RANGE may be a whole space, such as data, or START, END or START, +COUNT as in gdb. $_ becomes the last address found."},
		{name: "plot", usage: "[/FORMAT] RANGE[, FILE]", run: charting(false),
			summary: "Draw a buffer, in the terminal or as FILE.png or FILE.svg.", detail: "The format is d (the default), u or a Q format."},
		{name: "spectrum", usage: "[/FORMAT] RANGE[, RATE][, FILE]", run: charting(true),
			summary: "Draw a buffer's spectrum.", detail: "RATE is in samples a second; without it, frequencies are fractions of the rate."},
	}
}

func codeCommands() []*command {
	return []*command{
		{name: "backtrace", aliases: also("bt", "where"), usage: "[full] [N]", run: (*Session).backtrace,
			summary: "Show the calls, interrupts and macros that led here.", detail: "With full it shows C locals too."},
		{name: "frame", aliases: also("f"), usage: "[N]", run: (*Session).selectFrame, summary: "Select and show a frame of the backtrace."},
		{name: "up", usage: "[N]", repeats: true, run: climbing(1), summary: "Select the caller's frame."},
		{name: "down", usage: "[N]", repeats: true, run: climbing(-1), summary: "Select the frame that this one called."},
		{name: "list", aliases: also("l"), usage: "[LOCATION[,LAST] | - | .]", takes: locations, run: (*Session).list,
			summary: "Show source lines: the next ones, those around a place, or with - the ones before."},
		{name: "directory", usage: "FOLDER", takes: files, run: (*Session).directory, summary: "Look for source files in another folder too."},
		{name: "disassemble", aliases: also("disas"), usage: "[/sr] [START[, END | +COUNT]]", takes: locations, run: (*Session).disassemble,
			summary: "Show the routine around PC or an address, or a range of code.", detail: "/s adds source lines and /r the words."},
		{name: "assemble", aliases: also("asm", "patch"), usage: "[LOCATION:] INSTRUCTION", takes: locations, run: (*Session).assemble,
			summary: "Assemble one instruction into program memory, at PC or a place.",
			detail:  "If it covers only half of a two-word instruction, the other half becomes a NOP."},
	}
}

func infoCommands() []*command {
	return []*command{
		{name: "info", aliases: also("i", "inf"), summary: "Show something about the machine or the program."},
		{name: "info registers", aliases: also("r", "reg", "all-registers"), usage: "[NAME...]", run: (*Session).infoRegisters,
			summary: "The registers, with the status fields decoded."},
		{name: "info breakpoints", aliases: also("b"), usage: "[NUMBER...]", run: listingBreakpoints(false), summary: "Breakpoints, watchpoints and catchpoints."},
		{name: "info watchpoints", usage: "[NUMBER...]", run: listingBreakpoints(true), summary: "Watchpoints only."},
		{name: "info display", run: (*Session).infoDisplay, summary: "What is shown at every stop."},
		{name: "info stack", aliases: also("s"), run: (*Session).infoStack, summary: "The eight words of the hardware stack, and the backtrace."},
		{name: "info frame", aliases: also("f"), run: (*Session).infoFrame, summary: "The selected frame."},
		{name: "info args", run: listingLocals(true), summary: "The arguments of the selected C function."},
		{name: "info locals", run: listingLocals(false), summary: "Its local variables."},
		{name: "info globals", usage: "[REGEXP]", run: (*Session).infoGlobals, summary: "C variables declared outside functions, with their types and values."},
		{name: "info symbols", usage: "[REGEXP]", run: listingSymbols(anySymbol), summary: "Symbols, by address."},
		{name: "info functions", usage: "[REGEXP]", run: listingSymbols(isCodeSymbol), summary: "Symbols in program space."},
		{name: "info variables", usage: "[REGEXP]", run: listingSymbols(isDataSymbol), summary: "Symbols in data and I/O space."},
		{name: "info symbol", aliases: also("sym"), usage: "ADDRESS", run: (*Session).infoSymbol, summary: "The name and section of an address."},
		{name: "info address", usage: "SYMBOL", run: (*Session).infoAddress, summary: "The address of a name."},
		{name: "info line", usage: "[LOCATION]", takes: locations, run: (*Session).infoLine, summary: "The addresses of a source line, or the line of an address."},
		{name: "info sources", aliases: also("source"), run: (*Session).infoSources, summary: "The source files."},
		{name: "info sections", aliases: also("files", "target", "overlays"), run: (*Session).infoSections,
			summary: "Sections with their load and run addresses, and which overlays are in place."},
		{name: "info map", aliases: also("mem", "memory"), run: (*Session).infoMap, summary: "What answers at each address, as the map bits now stand."},
		{name: "info peripherals", usage: "[NAME]", run: (*Session).infoPeripherals, summary: "The timer, the serial ports and the rest, with their fields decoded."},
		{name: "info interrupts", run: (*Session).infoInterrupts, summary: "Which interrupts are enabled and pending, and where their vectors lead."},
		{name: "info program", aliases: also("cycles"), run: (*Session).infoProgram, summary: "Why the machine stopped, and the cycles and time so far."},
		{name: "info record", aliases: also("history"), run: (*Session).infoRecord, summary: "How far back the history goes, and the memory that it takes."},
	}
}

func fileCommands() []*command {
	return []*command{
		{name: "name", usage: "[NAME [ADDRESS]]", run: (*Session).name,
			summary: "Name an address, or PC; alone, list your names.", detail: "A bare address is in program space; write data[0x300] or io[4] for the others."},
		{name: "unname", usage: "NAME", run: (*Session).unname, summary: "Forget one of your names."},
		{name: "save", summary: "Write something to a file."},
		{name: "save names", usage: "FILE", takes: files, run: (*Session).saveNames, summary: "Your names, for load names and --symbols."},
		{name: "save breakpoints", usage: "FILE", takes: files, run: (*Session).saveBreakpoints, summary: "The breakpoints, as a script for source."},
		{name: "save memory", usage: "FILE RANGE", takes: files, run: (*Session).saveMemory,
			summary: "Words of memory.", detail: "A .wav file gets them as samples, a .txt, .csv or .dat file as a number a line, and any other as flat words with the low byte first."},
		{name: "save machine", usage: "FILE", takes: files, run: (*Session).saveMachine, summary: "The whole machine, for --restore."},
		{name: "load", summary: "Read something from a file."},
		{name: "load names", usage: "FILE", takes: files, run: (*Session).loadNames, summary: "Names that were saved."},
		{name: "load memory", usage: "FILE ADDRESS", takes: files, run: (*Session).loadMemory,
			summary: "Words into memory.", detail: "It reads what save memory writes, and any ROM image that --load takes."},
		{name: "dump", usage: "[binary] memory FILE START END", takes: files, run: (*Session).dump, summary: "gdb's spelling of save memory. END is not included."},
		{name: "restore", usage: "FILE [binary] ADDRESS", takes: files, run: (*Session).loadMemory, summary: "gdb's spelling of load memory."},
	}
}

func scriptCommands() []*command {
	fails := func(err error) func(*Session, call) error { return func(*Session, call) error { return err } }
	return []*command{
		{name: "source", usage: "FILE", takes: files, run: (*Session).source, summary: "Run the commands in a file, up to the first mistake."},
		{name: "echo", usage: "[TEXT]", run: (*Session).echo, summary: `Print text. \n ends a line.`},
		{name: "printf", usage: `"FORMAT"[, VALUE...]`, run: (*Session).printFormatted,
			summary: "Print values as C does.", detail: "It knows %d, %u, %x, %o, %b, %c, %s, %f, %e and %g, and %q15 for any Q format."},
		{name: "assert", usage: "CONDITION", run: (*Session).assert, summary: "Fail, showing the values compared, unless a condition holds."},
		{name: "verify", run: (*Session).verify, summary: "Check the expectations of the test case, or of --expect, now."},
		{name: "if", usage: "CONDITION", hasBody: true, run: (*Session).ifBlock, summary: "Run the lines up to else or end if a condition holds."},
		{name: "else", run: fails(errors.New("else is outside any if")), summary: "Start the lines to run if it does not."},
		{name: "while", usage: "CONDITION", hasBody: true, run: (*Session).whileBlock, summary: "Repeat the lines up to end while a condition holds."},
		{name: "loop_break", run: fails(errLoopBreak), summary: "Leave the innermost while."},
		{name: "define", usage: "NAME", hasBody: true, run: (*Session).define,
			summary: "Make the lines up to end a command.", detail: "In them $arg0, $arg1 and so on are its arguments, and $argc is their number."},
		{name: "end", run: fails(errors.New("end closes nothing here")), summary: "Close commands, if, while or define."},
		{name: "help", aliases: also("h"), usage: "[COMMAND | TOPIC]", takes: topics, run: (*Session).help, summary: "List the commands, or explain one."},
		{name: "apropos", usage: "REGEXP", run: (*Session).apropos, summary: "Search the help."},
		{name: "quit", aliases: also("q", "exit"), usage: "[STATUS]", run: (*Session).quit, summary: "Finish the output files and leave. So does Ctrl-D.", detail: "Any STATUS but 0 makes the exit status 1."},
	}
}
