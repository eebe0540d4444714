package diag

import (
	"iter"
	"strings"
)

// maxSuggested bounds the cost of comparing two names.
const maxSuggested = 64

// Suggest returns the candidate that name is most likely a misspelling of, or "" if none is
// close. Letter case counts for nothing, and the order of the candidates does not matter.
func Suggest(name string, candidates iter.Seq[string]) string {
	if len(name) > maxSuggested {
		return ""
	}
	best, least := "", min((len(name)+1)/4, 2)
	lower := strings.ToLower(name)
	for candidate := range candidates {
		if candidate == name || max(len(candidate)-len(name), len(name)-len(candidate)) > least {
			continue
		}
		distance := editDistance(lower, strings.ToLower(candidate))
		if distance < least || distance == least && (best == "" || candidate < best) {
			best, least = candidate, distance
		}
	}
	return best
}

// DidYouMean returns "; did you mean X?" to end a message with, or "" if no candidate is close.
func DidYouMean(name string, candidates iter.Seq[string]) string {
	if suggestion := Suggest(name, candidates); suggestion != "" {
		return "; did you mean " + suggestion + "?"
	}
	return ""
}

// editDistance counts insertions, deletions, changes and swaps of neighbours.
func editDistance(a, b string) int {
	cells := make([]int, 3*(len(b)+1))
	before, above, row := cells[:len(b)+1], cells[len(b)+1:2*len(b)+2], cells[2*len(b)+2:]
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		before, above, row = above, row, before
		row[0] = i + 1
		for j := range len(b) {
			change := above[j]
			if a[i] != b[j] {
				change++
			}
			row[j+1] = min(change, above[j+1]+1, row[j]+1)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				row[j+1] = min(row[j+1], before[j-1]+1)
			}
		}
	}
	return row[len(b)]
}
