// Package repl is the debugger's command language and its prompt, with gdb's words.
//
// One table describes every command. It yields the dispatch, the abbreviations, help,
// completion and the reference page, docs/debugger-commands.md. The commands hold no debugging
// logic: they parse their arguments, call package debugger and print what it returns.
package repl
