package main

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"regexp"
	"slices"
)

var swappedOperators = map[token.Token]token.Token{
	token.ADD: token.SUB, token.SUB: token.ADD, token.MUL: token.ADD, token.SHL: token.SHR, token.SHR: token.SHL,
	token.AND: token.OR, token.OR: token.AND, token.XOR: token.OR, token.AND_NOT: token.AND,
	token.LAND: token.LOR, token.LOR: token.LAND, token.EQL: token.NEQ, token.NEQ: token.EQL,
	token.LSS: token.LEQ, token.LEQ: token.LSS, token.GTR: token.GEQ, token.GEQ: token.GTR,
	token.ADD_ASSIGN: token.SUB_ASSIGN, token.SUB_ASSIGN: token.ADD_ASSIGN, token.OR_ASSIGN: token.XOR_ASSIGN,
	token.AND_ASSIGN: token.OR_ASSIGN, token.XOR_ASSIGN: token.OR_ASSIGN, token.AND_NOT_ASSIGN: token.AND_ASSIGN,
}

// listReplacements returns the source of each mutation of a node. An empty one deletes a statement.
func (in *instrumenter) listReplacements(node ast.Node, ancestors []ast.Node) []string {
	parent := ancestors[len(ancestors)-1]
	if expression, ok := node.(ast.Expr); ok {
		if value := in.TypesInfo.Types[expression].Value; value != nil {
			return in.mutateConstant(expression, value, parent)
		}
		if entry, ok := parent.(*ast.KeyValueExpr); ok && len(ancestors) == tableEntryDepth+1 && isInVariable(ancestors) && in.file != timingFile {
			return in.listNeighbours(entry, ancestors[tableEntryDepth-1].(*ast.CompositeLit))
		}
		return in.mutateOperator(expression)
	}
	switch parent.(type) {
	case *ast.BlockStmt, *ast.CaseClause:
		return in.mutateStatement(node)
	}
	return nil
}

func (in *instrumenter) mutateStatement(node ast.Node) []string {
	switch node := node.(type) {
	case *ast.ExprStmt, *ast.IncDecStmt:
		return []string{""}
	case *ast.AssignStmt:
		if swapped, found := swappedOperators[node.Tok]; found {
			return []string{"", fmt.Sprintf("%s %s %s", in.getSource(node.Lhs[0]), swapped, in.getSource(node.Rhs[0]))}
		} else if node.Tok != token.DEFINE {
			return []string{""}
		}
	}
	return nil
}

func (in *instrumenter) mutateOperator(expression ast.Expr) []string {
	switch expression := expression.(type) {
	case *ast.UnaryExpr:
		if expression.Op != token.AND {
			return []string{in.getSource(expression.X)}
		}
	case *ast.BinaryExpr:
		if swapped, found := swappedOperators[expression.Op]; found {
			return []string{fmt.Sprintf("%s %s %s", in.formatOperand(expression.X), swapped, in.formatOperand(expression.Y))}
		}
	}
	return nil
}

// formatOperand keeps an operand together under an operator of another precedence.
func (in *instrumenter) formatOperand(operand ast.Expr) string {
	if _, isBinary := operand.(*ast.BinaryExpr); isBinary {
		return "(" + in.getSource(operand) + ")"
	}
	return in.getSource(operand)
}

func (in *instrumenter) mutateConstant(expression ast.Expr, value constant.Value, parent ast.Node) []string {
	source := in.formatOperand(expression)
	switch {
	case value.Kind() == constant.Bool:
		return []string{"!" + source}
	case value.Kind() != constant.Int:
		return nil
	case in.file == timingFile:
		return in.mutateTimingCell(expression, parent.(*ast.CompositeLit))
	}
	return []string{source + " ^ 1"}
}

var saramCode = regexp.MustCompile("WithCode|allTogether")

// mutateTimingCell disables a row, or changes one of its terms by a cycle.
func (in *instrumenter) mutateTimingCell(cell ast.Expr, row *ast.CompositeLit) []string {
	const conditionColumn, turnaroundColumn = 0, 3
	source := in.getSource(cell)
	switch column := slices.Index(row.Elts, cell); {
	case column == conditionColumn:
		return []string{"0xFF"}
	case column == turnaroundColumn && saramCode.MatchString(in.getSource(row)):
		return nil // applies to off-chip code only, and this row to code in SARAM
	}
	return []string{source + " + 1", source + " - 1"}
}

// listNeighbours makes an instruction execute as the ones before and after it in the table.
func (in *instrumenter) listNeighbours(entry *ast.KeyValueExpr, table *ast.CompositeLit) (decoders []string) {
	index := slices.Index(table.Elts, ast.Expr(entry))
	for _, neighbour := range table.Elts[max(index-1, 0):min(index+2, len(table.Elts))] {
		decoder := in.getSource(neighbour.(*ast.KeyValueExpr).Value)
		if decoder != in.getSource(entry.Value) && !slices.Contains(decoders, decoder) {
			decoders = append(decoders, decoder)
		}
	}
	return decoders
}
