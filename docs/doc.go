// Package docs holds the manual, and the test that runs the commands on its pages.
//
// Each page runs in one shell, in a copy of the project's root. A fenced block with title="x.asm"
// is written to that file. In a console block, "$ " starts a command, which a closing backslash
// continues, and the lines after it are what it must print. There, "..." alone stands for any
// lines, and within a line for any text; a line after a debugger's prompt is typed into the
// command. A command that fails must show some of its output. Other blocks are not run.
package docs
