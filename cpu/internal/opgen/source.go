package main

import (
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"strings"
)

// source is the hand-written part of package cpu.
type source struct {
	positions *token.FileSet
	texts     map[string]string
	functions map[string]*ast.FuncDecl // by the way they are called: c.add, o.scaled, times
	methods   []method
}

// method is the definition of an op.
type method struct {
	name           string
	Operand, Guard bool
	declaration    *ast.FuncDecl
}

// Targets reports whether a guard compares an address or a count with its constant. On failing
// it picks its way out by that value.
func (m method) Targets() bool { return m.Guard && strings.HasSuffix(m.name, "Targets") }

func readSource(folder string) (*source, error) {
	names, err := filepath.Glob(filepath.Join(folder, "*.go"))
	if err != nil {
		return nil, err
	}
	s := &source{positions: token.NewFileSet(), texts: map[string]string{}, functions: map[string]*ast.FuncDecl{}}
	for _, name := range names {
		if strings.HasSuffix(name, generatedSuffix) || strings.HasSuffix(name, "_test.go") {
			continue
		}
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		s.texts[name] = string(text)
		file, err := parser.ParseFile(s.positions, name, text, parser.SkipObjectResolution)
		if err != nil {
			return nil, err
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok {
				s.add(function)
			}
		}
	}
	return s, nil
}

func (s *source) add(function *ast.FuncDecl) {
	name := function.Name.Name
	if function.Recv == nil {
		s.functions[name] = function
		return
	}
	receiver := s.text(function.Recv.List[0].Type)
	if prefix, known := map[string]string{"*CPU": "c.", "*op": "o."}[receiver]; known {
		s.functions[prefix+name] = function
	}
	var signature []string
	for _, parameter := range s.parameters(function) {
		signature = append(signature, parameter.kind)
	}
	if function.Type.Results != nil {
		signature = append(signature, "->", s.text(function.Type.Results.List[0].Type))
	}
	shape := strings.Join(signature, " ")
	if receiver == "*CPU" && takesOp(s.parameters(function)) && (shape == "*op" || shape == "*op *uint16" || shape == "*op -> bool") {
		s.methods = append(s.methods, method{name, shape == "*op *uint16", shape == "*op -> bool", function})
	}
}

type parameter struct{ name, kind string }

func (s *source) parameters(function *ast.FuncDecl) (list []parameter) {
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			list = append(list, parameter{name.Name, s.text(field.Type)})
		}
	}
	return list
}

func (s *source) text(node ast.Node) string { return s.between(node.Pos(), node.End()) }

func (s *source) between(from, to token.Pos) string {
	file := s.positions.File(from)
	return s.texts[file.Name()][file.Offset(from):file.Offset(to)]
}

// result returns the expression of a function that is a single return statement, or nil.
func result(function *ast.FuncDecl) ast.Expr {
	if function != nil && len(function.Body.List) == 1 {
		if only, ok := function.Body.List[0].(*ast.ReturnStmt); ok && len(only.Results) == 1 {
			return only.Results[0]
		}
	}
	return nil
}

func takesOp(list []parameter) bool {
	return list != nil && (list[0].name == "o" || list[0].name == "_")
}
