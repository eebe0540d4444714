version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [errorlint, misspell, modernize, unconvert, unparam, usestdlibvars, wastedassign]
  settings:
    errcheck:
      # A bufio.Writer keeps its first error for Flush.
      exclude-functions: ["(*bufio.Writer).Write", "(*bufio.Writer).WriteByte", "(*bufio.Writer).WriteString"]
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
