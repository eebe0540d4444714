package asm

import (
	"strconv"
	"strings"
	"sync"

	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// operation is what a name in the operation field means: one of its fields is set.
type operation struct {
	mnemonic  *mnemonic
	directive *directive
}

type directive struct {
	name     string
	operands string // for messages
	traits   trait
	run      func(*assembler, *statement)
}

func (d *directive) usage() string { return d.name + " " + d.operands }

type trait uint8

const (
	ownsLabel   trait = 1 << iota // it gives the label its meaning
	rawOperands                   // it replaces substitution symbols itself, or not at all
	makesData
	inStructure // it keeps its meaning between .struct and .endstruct
	quiet       // .drnolist leaves it out of the listing
)

func (op *operation) is(t trait) bool {
	return op != nil && op.directive != nil && op.directive.traits&t != 0
}

func findOperation(name string) *operation {
	all := operations()
	if key, isShort := packName(name); isShort {
		return shortOperations[key]
	}
	return foldedLookup(all, name)
}

// packName folds a name of up to eight letters into a number, which is quicker to look up.
func packName(name string) (key uint64, isShort bool) {
	if len(name) > 8 {
		return 0, false
	}
	for i := range len(name) {
		key = key<<8 | uint64(toUpper(name[i]))
	}
	return key, true
}

// The tables are built on first use. Their handlers look names up, so an initializer would depend on itself.
var (
	operationsOnce  sync.Once
	operationsTable map[string]*operation
	shortOperations map[uint64]*operation // by packName
)

// operations lists every mnemonic and directive by its upper-case name.
func operations() map[string]*operation {
	operationsOnce.Do(func() {
		operationsTable = make(map[string]*operation, 512)
		for name, m := range mnemonics() {
			operationsTable[name] = &operation{mnemonic: m}
		}
		all := directives()
		for i := range all {
			operationsTable[strings.ToUpper(all[i].name)] = &operation{directive: &all[i]}
		}
		shortOperations = make(map[uint64]*operation, 2*len(operationsTable))
		for name, op := range operationsTable {
			if key, isShort := packName(name); isShort {
				shortOperations[key] = op
			}
		}
	})
	return operationsTable
}

func directives() []directive {
	type as = assembler
	const values, symbols = "value, ...", "symbol, ..."
	all := []directive{
		// Sections
		{".text", "", ownsLabel, (*as).textSection},
		{".data", "", ownsLabel, (*as).dataSection},
		{".sect", `"name"`, ownsLabel, needsLinker((*as).initializedSection)},
		{".asect", `"name", address`, ownsLabel, needsLinker((*as).absoluteSection)},
		{".bss", "symbol, words [, blocked]", 0, needsLinker((*as).reserveInBSS)},
		{".usect", `"name", words [, blocked]`, ownsLabel, needsLinker((*as).reserveInSection)},
		{".sblock", `"name", ...`, 0, needsLinker((*as).blockSections)},
		{".align", "", ownsLabel | makesData, (*as).align},
		{".even", "", 0, (*as).even},

		// Data
		{".word", values, makesData, wordEach(slot{rule: wholeWord})},
		{".int", values, makesData, wordEach(slot{rule: wholeWord})},
		{".byte", values, makesData, wordEach(bitsSlot(0, 8))},
		{".string", `"text", ...`, makesData, (*as).packedString},
		{".long", values, ownsLabel | makesData, pairs(false, (*as).putLong)},
		{".blong", values, ownsLabel | makesData, pairs(true, (*as).putLong)},
		{".float", values, ownsLabel | makesData, pairs(false, (*as).putFloat)},
		{".bfloat", values, ownsLabel | makesData, (*as).blockedFloat},
		{".field", "value [, bits]", ownsLabel | makesData, (*as).field},
		{".space", "bits", makesData, (*as).space},
		{".bes", "bits", ownsLabel | makesData, (*as).spaceEndingAtLabel},

		// Symbols
		{".set", "value", ownsLabel | inStructure, (*as).set},
		{".equ", "value", ownsLabel | inStructure, (*as).set},
		{".label", "symbol", 0, needsLinker((*as).defineLoadLabel)},
		{".global", symbols, 0, declare(byGlobal)},
		{".globl", symbols, 0, declare(byGlobal)},
		{".def", symbols, 0, declare(byDef)},
		{".ref", symbols, 0, declare(byRef)},
		{".mmregs", "", 0, (*as).nameRegisters},
		{".newblock", "", 0, (*as).newBlock},
		{".struct", "", ownsLabel, (*as).beginStructure},
		{".endstruct", "", 0, unopened(".struct")},
		{".tag", "structure", ownsLabel, (*as).tag},

		// Files, conditions and macros
		{".include", "", inStructure, (*as).include},
		{".copy", "", inStructure, (*as).copyFile},
		{".mlib", "", 0, (*as).macroLibrary},
		{".end", "", 0, (*as).end},
		{".if", "", inStructure, (*as).beginIf},
		{".elseif", "", inStructure | rawOperands, (*as).otherBranch},
		{".else", "", inStructure, (*as).otherBranch},
		{".endif", "", inStructure, (*as).endIf},
		{".loop", "", inStructure, (*as).loop},
		{".break", "", inStructure | quiet, (*as).breakLoop},
		{".endloop", "", inStructure, closing(".loop")},
		{".macro", "", ownsLabel | rawOperands, (*as).defineMacro},
		{".endm", "", 0, closing(".macro")},
		{".mexit", "", inStructure, (*as).exitMacro},
		{".var", "", inStructure | rawOperands | quiet, (*as).variables},
		{".asg", "text, symbol", inStructure | rawOperands | quiet, (*as).assign},
		{".eval", "expression, symbol", inStructure | rawOperands | quiet, (*as).assignValue},
		{".emsg", "", inStructure | quiet, userMessage(diag.Error)},
		{".wmsg", "", inStructure | quiet, userMessage(diag.Warning)},
		{".mmsg", "", inStructure | quiet, userMessage(diag.Note)},

		// What TI's absolute lister writes
		{".setsym", "value", ownsLabel, (*as).setLinkedSymbol},
		{".setsect", `"name", address`, 0, (*as).setLinkedSection},

		// The target
		{".version", "", 0, (*as).version},
		{".port", "", 0, func(a *as, _ *statement) { a.Port = true }},

		// The starter kit's dialect
		{".ps", "", ownsLabel, kitSpace(programPage)},
		{".ds", "", ownsLabel, kitSpace(dataPage)},
		{".entry", "", 0, (*as).entry},
		{".double", values, makesData, (*as).double},
		{".efloat", values, makesData, scaled(1, 1)},
		{".tfloat", values, makesData, scaled(4, 2)},
	}
	for fraction := range 2 * wordBits {
		all = append(all, directive{".lq" + strconv.Itoa(fraction), values, makesData, fixedPoint(2, fraction)})
		if fraction < wordBits {
			all = append(all, directive{".q" + strconv.Itoa(fraction), values, makesData, fixedPoint(1, fraction)})
		}
	}
	return append(append(all, listingDirectives()...), debugDirectives()...)
}

func (a *assembler) version(s *statement) {
	generation := strings.TrimPrefix(s.operands.text, "#")
	if isName(generation) {
		n, _ := a.constant(s.operands)
		generation = strconv.FormatInt(n, 10)
	}
	target, err := ParseTarget(generation)
	switch {
	case err != nil && a.Port && (generation == "20" || generation == "25"):
		// The source says what it was written for, and -p has asked to port it.
	case err != nil:
		a.errorf(s.operands, "%v", err)
	case a.instructions && target != a.Target:
		a.errorf(s.operation, ".version must come before the first instruction")
	default:
		a.Target = target
	}
}
