package dap

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"

	"github.com/google/go-dap"

	"github.com/c5xsim/c5xsim/debugger"
	"github.com/c5xsim/c5xsim/debugger/repl"
	"github.com/c5xsim/c5xsim/internal/sourcefile"
)

// Config is an editor's launch configuration.
type Config struct {
	Program     List     `json:"program"` // the files that c5xsim debug takes
	Board       string   `json:"board"`
	Args        []string `json:"args"` // more flags of c5xsim debug
	Cwd         string   `json:"cwd"`
	SourceDirs  List     `json:"sourceDirs"`
	Commands    List     `json:"commands"` // for the debugger, before the program starts
	StopOnEntry bool     `json:"stopOnEntry"`
	NoDebug     bool     `json:"noDebug"`
}

// List is strings, of which JSON may give a single one bare.
type List []string

// UnmarshalJSON takes a string or an array of them.
func (l *List) UnmarshalJSON(text []byte) error {
	if text[0] == '"' {
		*l = make(List, 1)
		return json.Unmarshal(text, &(*l)[0])
	}
	return json.Unmarshal(text, (*[]string)(l))
}

// Launcher builds and loads what a configuration names. Whatever it has to tell the user, then or
// later, it writes to the console.
type Launcher func(config Config, console io.Writer) (*Program, error)

// Program is a launched program, waiting at its entry point.
type Program struct {
	Debugger *debugger.Debugger
	Console  *repl.Session // carries out commands on Debugger
	Inputs   []string      // its files, beside which sources are sought
	// Finish completes the outputs of a session that ended at the given stop. Release then
	// frees the program, and drops any output that has not been completed.
	Finish  func(last debugger.Stop) error
	Release func()
}

func (s *server) start(config Config) (body, error) {
	if s.Program != nil {
		return nil, errors.New("a program has been launched already")
	}
	if err := s.load(config); err != nil {
		return nil, err
	}
	s.after(func() { s.event("initialized", nil) })
	s.after(s.begin)
	return nil, nil
}

// load keeps the program that there is if the new one cannot be launched.
func (s *server) load(config Config) error {
	program, err := s.launch(config, &s.sender)
	if err != nil {
		fmt.Fprintln(&s.sender, err) // a dialog shows only the start of a build's diagnostics
		return err
	}
	if s.Program != nil {
		s.Release()
	}
	s.Program, s.config, s.last, s.containers = program, config, debugger.Stop{}, nil
	s.finder = sourcefile.NewFinder(config.SourceDirs, program.Inputs)
	s.after(s.replantBreakpoints)
	return nil
}

func (s *server) configurationDone(struct{}) (body, error) {
	if !s.configured {
		s.configured = true
		s.after(s.begin)
	}
	return nil, nil
}

// begin starts the program once it is both launched and configured.
func (s *server) begin() {
	if s.Program == nil || !s.configured || s.job != nil {
		return
	}
	d, console, config := s.Debugger, s.Console, s.config
	waits := config.StopOnEntry && !config.NoDebug
	started := false
	s.run(&job{arrival: "entry", resumable: !waits && len(config.Commands) == 0, move: func(ctx context.Context) debugger.Stop {
		if started {
			return d.Resume(ctx, debugger.Continue, debugger.Forward)
		}
		started = true
		for _, command := range config.Commands {
			if err := console.Execute(ctx, command); err != nil {
				return debugger.Stop{Reason: debugger.Refused, Err: fmt.Errorf("%s: %w", command, err)}
			}
		}
		if waits {
			return debugger.Stop{}
		}
		return d.Start(ctx)
	}})
}

func (s *server) restart(arguments struct{ Arguments *Config }) (body, error) {
	config := s.config
	if arguments.Arguments != nil {
		config = *arguments.Arguments
	}
	if err := s.load(config); err != nil {
		return nil, err
	}
	s.after(s.begin)
	return nil, nil
}

func (s *server) terminate(struct{}) (body, error) {
	s.settle()
	s.end()
	return nil, nil
}

func (s *server) disconnect(struct{}) (body, error) {
	s.settle()
	s.ended = true
	return nil, s.closeProgram()
}

// end closes the program, and tells the editor that the session is over.
func (s *server) end() {
	status := 0
	if err := s.closeProgram(); err != nil {
		fmt.Fprintln(&s.sender, err)
		status = 1
	} else if s.last.Reason == debugger.Faulted {
		status = 1
	}
	s.after(func() {
		s.event("exited", dap.ExitedEventBody{ExitCode: status})
		s.event("terminated", nil)
	})
}

func (s *server) closeProgram() error {
	if s.Program == nil {
		return nil
	}
	if j := s.job; j != nil {
		s.last = s.interrupt()
		j.respond()
	}
	defer func() { s.Program = nil }()
	defer s.Release()
	return s.Finish(s.last)
}
