module github.com/c5xsim/c5xsim

go 1.27.0

require (
	github.com/chzyer/readline v1.5.1
	github.com/creack/pty v1.1.25
	github.com/fatih/color v1.19.0
	github.com/google/go-dap v0.12.0
	github.com/google/pprof v0.0.0-20261213200306-ca7c90aa472b
	github.com/guptarohit/asciigraph v0.10.0
	github.com/mattn/go-isatty v0.0.24
	github.com/pelletier/go-toml/v2 v2.4.3
	github.com/rogpeppe/go-internal v1.16.0
	github.com/spf13/cobra v1.10.2
	golang.org/x/image v0.49.0
	golang.org/x/sync v0.25.0
	golang.org/x/sys v0.51.0
	golang.org/x/term v0.49.0
	golang.org/x/text v0.45.0
	golang.org/x/tools v0.54.0
	gonum.org/v1/gonum v0.18.0
)

require (
	github.com/inconshreveable/mousetrap v1.1.0 // indirect
	github.com/mattn/go-colorable v0.1.17 // indirect
	github.com/spf13/pflag v1.1.0 // indirect
	golang.org/x/mod v0.44.0 // indirect
)
