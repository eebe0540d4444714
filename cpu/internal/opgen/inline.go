package main

import (
	"fmt"
	"go/ast"
	"strings"
)

// inliner copies the text of methods, with that of whatever they call in place of each call.
// Go's compiler inlines next to nothing into a function as large as the run loop.
// Receivers and ops must be named c and o throughout, and arguments must have no side effects.
type inliner struct {
	*source
	locals map[string]string // what stands for a field or a call in the generated function
}

type bindings map[string]string

func (in inliner) statements(function *ast.FuncDecl) string {
	var lines []string
	for _, statement := range function.Body.List {
		lines = append(lines, in.expand(statement, nil))
	}
	return strings.Join(lines, "\n")
}

func (in inliner) expand(root ast.Node, bound bindings) string {
	var text strings.Builder
	copied := root.Pos()
	ast.Inspect(root, func(node ast.Node) bool {
		replacement, replaced := in.replace(node, bound)
		if replaced {
			text.WriteString(in.between(copied, node.Pos()) + replacement)
			copied = node.End()
		}
		return !replaced
	})
	return text.String() + in.between(copied, root.End())
}

func (in inliner) replace(node ast.Node, bound bindings) (string, bool) {
	switch node := node.(type) {
	case *ast.Ident:
		argument, isParameter := bound[node.Name]
		return argument, isParameter
	case *ast.SelectorExpr:
		if local, kept := in.locals[in.text(node)]; kept {
			return local, true
		}
		return in.expand(node.X, bound) + "." + node.Sel.Name, true
	case *ast.CallExpr:
		if jump, outOfLine := in.locals[in.text(node)]; outOfLine {
			return jump, true
		}
		return in.call(node, bound)
	}
	return "", false
}

func (in inliner) call(call *ast.CallExpr, bound bindings) (string, bool) {
	function := in.functions[in.text(call.Fun)]
	value := result(function)
	if function == nil || value == nil && function.Type.Results != nil {
		return "", false
	}
	inner := bindings{}
	var names, arguments []string
	for i, parameter := range in.parameters(function) {
		argument := in.expand(call.Args[i], bound)
		if parameter.name == "_" || parameter.name == argument {
			continue
		}
		if !strings.HasPrefix(parameter.kind, "*") {
			argument = parameter.kind + "(" + argument + ")"
		}
		inner[parameter.name] = argument
		names, arguments = append(names, parameter.name), append(arguments, argument)
	}
	switch {
	case value != nil:
		return "(" + in.expand(value, inner) + ")", true
	case len(names) == 0:
		return "{\n" + in.statements(function) + "\n}", true
	}
	return fmt.Sprintf("{\n%s := %s\n%s\n}", strings.Join(names, ", "), strings.Join(arguments, ", "), in.statements(function)), true
}
