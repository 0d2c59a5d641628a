version: "2"
run:
  tests: true
linters:
  default: standard
  enable: [errorlint, misspell, revive, unconvert, unparam]
  settings:
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    misspell:
      locale: UK
      ignore-rules: [color, colors, center, gray, dialog, program, programs, meter]
      mode: restricted
formatters:
  enable: [gofmt]
