package asm

// Limits on a source, all far above real use. docs/limits.md states them.
const (
	maxIncludeDepth    = 32
	maxMacroDepth      = 32
	maxLoopDepth       = 64
	maxExpressionDepth = 256
	maxSubstitutions   = 64       // symbols that stand for one another in a chain
	maxLineGrowth      = 64 << 10 // bytes that substitution may add to a line
	maxTotalWords      = 16 << 20 // in all sections together
	maxFindings        = 1000     // errors; and as many warnings and messages

	// Reading a line costs its length plus lineCost. A source may spend baseBudget, and
	// budgetPerByte more for each byte of its files, so only runaway expansion is refused.
	lineCost      = 24
	baseBudget    = 96 << 20
	budgetPerByte = 64
)

// significant is how many characters of a symbol's name count.
const significant = 32
