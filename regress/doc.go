// Package regress tests C5x firmware, from *.test.toml specs or from Go.
//
// In a Go test, [Start] builds a program and gives a [Machine] on which to set state, call
// routines and state what is expected, all in the expression language of the debugger:
//
//	m := regress.Start(t, "fir.asm", "fir.cmd")
//	m.Set("data[x] = 0x7fff")
//	m.Call("fir")
//	m.Expect("data[y] == -21", "cycles <= 75")
//
// [Load] builds a [Program] once for many machines, or for another board.
//
// [Find] reads specs into a [Suite], whose Run gives a [Report] for people, as JUnit XML or as
// JSON. [RunSpecs] does the same as subtests of a Go test.
package regress
