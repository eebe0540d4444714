package script

import "iter"

// Walk yields each command, and after a section those inside it.
func Walk(commands []Command) iter.Seq[Command] {
	return func(yield func(Command) bool) { walk(commands, yield) }
}

func walk(commands []Command, yield func(Command) bool) bool {
	for _, command := range commands {
		if !yield(command) {
			return false
		}
		if section, ok := command.(*Section); ok && !walk(section.Body, yield) {
			return false
		}
	}
	return true
}

// IsConstant reports whether an expression asks nothing about a section's place.
func IsConstant(e Expr) bool {
	for {
		switch node := e.(type) {
		case *Unary:
			e = node.Operand
		case *Binary:
			if !IsConstant(node.Right) {
				return false
			}
			e = node.Left // a long sum leans left, and must not deepen the stack
		case *Call:
			return node.Function == "ORIGIN" || node.Function == "LENGTH"
		default:
			return true
		}
	}
}
