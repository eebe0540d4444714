package main

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// mutantVariable is the environment variable that holds the ID of the active mutant.
const mutantVariable = "C5XSIM_MUTANT"

type mutant struct {
	id          int    // from 1
	description string // has no line number, so that it outlasts unrelated edits
	inOp        bool   // opgen copies the function into the dispatch loop
}

// instrumenter rewrites source so that each mutant is a branch on activeMutant.
type instrumenter struct {
	*packages.Package
	ops     map[types.Object]bool
	mutants []mutant
	counts  map[string]int // of each description

	imports   map[string]bool
	typeNames []string

	file, source string
	scope        string // the function, or the entry of a table
	inOp         bool
}

// instrumentPackage returns the mutants of some files, and the sources that hold them by path.
func instrumentPackage(pattern string, fileNames []string) ([]mutant, map[string]string, error) {
	loaded, err := packages.Load(&packages.Config{Mode: packages.LoadSyntax}, pattern)
	if err != nil {
		return nil, nil, err
	}
	if packages.PrintErrors(loaded) > 0 {
		return nil, nil, fmt.Errorf("cannot load package %s; run this in the repository's root", pattern)
	}
	in := &instrumenter{Package: loaded[0], ops: findOpFunctions(loaded[0]), counts: map[string]int{}}
	in.imports = map[string]bool{"os": true, "strconv": true}
	sources := map[string]string{}
	for _, name := range fileNames {
		path := filepath.Join(in.Dir, name)
		text, err := os.ReadFile(path)
		if err != nil {
			return nil, nil, err
		}
		in.file, in.source = name, string(text)
		sources[path] = in.rewriteChildren(in.Syntax[slices.Index(in.CompiledGoFiles, path)], nil)
	}
	sources[filepath.Join(in.Dir, "active_mutant.go")] = in.formatSelector()
	return in.mutants, sources, nil
}

// findOpFunctions returns the methods that take an *op first, and the functions that they call.
func findOpFunctions(p *packages.Package) map[types.Object]bool {
	bodies, ops := map[types.Object]*ast.BlockStmt{}, map[types.Object]bool{}
	var roots []types.Object
	for _, file := range p.Syntax {
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil && !ast.IsGenerated(file) {
				object := p.TypesInfo.Defs[function.Name]
				bodies[object] = function.Body
				if isOpMethod(function) {
					roots = append(roots, object)
				}
			}
		}
	}
	for len(roots) > 0 {
		object := roots[0]
		if roots = roots[1:]; bodies[object] != nil && !ops[object] {
			ops[object] = true
			for node := range ast.Preorder(bodies[object]) {
				if name, ok := node.(*ast.Ident); ok {
					roots = append(roots, p.TypesInfo.Uses[name])
				}
			}
		}
	}
	return ops
}

func isOpMethod(function *ast.FuncDecl) bool {
	parameters := function.Type.Params.List
	return function.Recv != nil && types.ExprString(function.Recv.List[0].Type) == "*CPU" && len(parameters) > 0 &&
		types.ExprString(parameters[0].Type) == "*op" && slices.Contains([]string{"o", "_"}, parameters[0].Names[0].Name)
}

func (in *instrumenter) getText(from, to token.Pos) string {
	file := in.Fset.File(from)
	return in.source[file.Offset(from):file.Offset(to)]
}

func (in *instrumenter) getSource(node ast.Node) string { return in.getText(node.Pos(), node.End()) }

// rewriteChildren returns a node's source with each child rewritten. ancestors ends in its parent.
func (in *instrumenter) rewriteChildren(node ast.Node, ancestors []ast.Node) string {
	var text strings.Builder
	copied := node.Pos()
	ast.Inspect(node, func(child ast.Node) bool {
		if child == node {
			return true
		}
		// A function's type starts before its receiver and name, and holds nothing to mutate.
		if _, isType := child.(*ast.FuncType); child != nil && !isType && child.Pos() >= copied && child.End() <= node.End() {
			text.WriteString(in.getText(copied, child.Pos()) + in.rewrite(child, append(ancestors, node)))
			copied = child.End()
		}
		return false
	})
	return text.String() + in.getText(copied, node.End())
}

func (in *instrumenter) rewrite(node ast.Node, ancestors []ast.Node) string {
	if !in.enterScope(node, ancestors) {
		return in.getSource(node)
	}
	var branches strings.Builder
	expression, isExpression := node.(ast.Expr)
	for _, replacement := range in.listReplacements(node, ancestors) {
		code := replacement
		if isExpression {
			code = "return " + code
		}
		fmt.Fprintf(&branches, "case %d: %s\n", in.addMutant(node, replacement), code)
	}
	original := in.getSource(node)
	if !isExpression || in.TypesInfo.Types[expression].Value == nil {
		original = in.rewriteChildren(node, ancestors)
	}
	switch {
	case branches.Len() == 0:
		return original
	case !isExpression:
		return fmt.Sprintf("switch activeMutant {\n%sdefault: %s\n}", &branches, original)
	}
	return fmt.Sprintf("(func() %s { switch activeMutant {\n%s}\nreturn %s })()", in.findTypeAlias(expression), &branches, original)
}

// enterScope names the scope that a node opens, and reports whether the node may hold mutants.
func (in *instrumenter) enterScope(node ast.Node, ancestors []ast.Node) bool {
	switch node := node.(type) {
	case *ast.FuncDecl:
		in.scope, in.inOp = node.Name.Name, in.ops[in.TypesInfo.Defs[node.Name]]
	case *ast.GenDecl:
		return node.Tok == token.VAR
	case *ast.ValueSpec:
		if len(ancestors) == 2 {
			in.scope, in.inOp = node.Names[0].Name, false
			return node.Names[0].Name == "decoders" || in.file == timingFile
		}
	case *ast.KeyValueExpr:
		if len(ancestors) == tableEntryDepth && isInVariable(ancestors) {
			in.scope = in.getSource(node.Key)
		}
	case *ast.ArrayType:
		return false
	case ast.Expr:
		entry, isEntry := ancestors[len(ancestors)-1].(*ast.KeyValueExpr)
		return !isEntry || entry.Key != node
	}
	return true
}

// tableEntryDepth counts the file, the declaration, its specification and the table's literal.
const tableEntryDepth = 4

func isInVariable(ancestors []ast.Node) bool {
	_, ok := ancestors[1].(*ast.GenDecl)
	return ok
}

// findTypeAlias names an expression's type in a way that no local variable shadows.
func (in *instrumenter) findTypeAlias(expression ast.Expr) string {
	name := types.TypeString(types.Default(in.TypesInfo.TypeOf(expression)), func(p *types.Package) string {
		if p == in.Types {
			return ""
		}
		in.imports[p.Path()] = true
		return p.Name()
	})
	if !slices.Contains(in.typeNames, name) {
		in.typeNames = append(in.typeNames, name)
	}
	return fmt.Sprint("mutantType", slices.Index(in.typeNames, name))
}

// formatSelector returns the file that declares activeMutant and the type aliases.
func (in *instrumenter) formatSelector() string {
	var text strings.Builder
	fmt.Fprintf(&text, "package %s\n", in.Name)
	for path := range in.imports {
		fmt.Fprintf(&text, "import %q\n", path)
	}
	for i, name := range in.typeNames {
		fmt.Fprintf(&text, "type mutantType%d = %s\n", i, name)
	}
	fmt.Fprintf(&text, "var activeMutant, _ = strconv.Atoi(os.Getenv(%q))\n", mutantVariable)
	return text.String()
}

func (in *instrumenter) addMutant(node ast.Node, replacement string) (id int) {
	description := strings.Join(strings.Fields(fmt.Sprintf("%s %s: %s => {%s}", in.file, in.scope, in.getSource(node), replacement)), " ")
	if in.counts[description]++; in.counts[description] > 1 {
		description += fmt.Sprintf(" #%d", in.counts[description])
	}
	in.mutants = append(in.mutants, mutant{len(in.mutants) + 1, description, in.inOp})
	return len(in.mutants)
}
