package sheet

import (
	"encoding/csv"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// separator is the character between cells.
type separator byte

const blanks separator = ' '

// findSeparator obeys Excel's "sep=" line. Otherwise it goes by the last line, which is no title.
func findSeparator(head []line) (separator, []line) {
	if len(head) == 0 {
		return blanks, head
	}
	if stated, ok := strings.CutPrefix(strings.Trim(head[0].text, `"`), "sep="); ok && len(stated) == 1 {
		return separator(stated[0]), head[1:]
	}
	var unquoted strings.Builder
	for i, part := range strings.Split(head[len(head)-1].text, `"`) {
		if i%2 == 0 {
			unquoted.WriteString(part)
		}
	}
	for _, candidate := range []byte("\t;|,") {
		if strings.IndexByte(unquoted.String(), candidate) >= 0 {
			return separator(candidate), head
		}
	}
	return blanks, head
}

func (s separator) split(text string) ([]string, error) {
	var cells []string
	switch {
	case strings.Contains(text, `"`):
		quoted := csv.NewReader(strings.NewReader(strings.TrimRight(text, " ")))
		quoted.Comma, quoted.TrimLeadingSpace = rune(s), s != '\t'
		var err error
		if cells, err = quoted.Read(); err != nil {
			return []string{text}, errors.New("the quotes on this line do not pair up")
		}
	case s == blanks:
		if cells = strings.Fields(text); len(cells) == 1 && strings.Trim(cells[0], ",;") == "" {
			return nil, nil
		}
		return cells, nil
	default:
		cells = strings.Split(text, string(rune(s)))
	}
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
	for len(cells) > 0 && cells[len(cells)-1] == "" {
		cells = cells[:len(cells)-1]
	}
	return slices.Clip(cells), nil
}

// looksLikeNumber is generous, so that a mistyped number is an error and not a skipped title.
func looksLikeNumber(cell string) bool {
	digits := strings.TrimLeft(cell, "+-−.($'")
	if digits == "" || !isDigit(digits[0]) {
		return cell != "" && (cell[0] == '#' && strings.ContainsAny(cell, "/!?") || strings.EqualFold(digits, "nan") || strings.EqualFold(digits, "inf"))
	}
	return !strings.Contains(digits, " ") || isDigit(digits[len(digits)-1])
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// withDecimalPoint rewrites 0,5 as 0.5, and leaves alone a cell that is not such a number.
func withDecimalPoint(cell string) (string, error) {
	whole, fraction, found := strings.Cut(cell, ",")
	digits := strings.TrimLeft(whole, "+-")
	if !found || !allDigits(digits) || fraction == "" || !isDigit(fraction[0]) || strings.Trim(fraction, "0123456789eE+-") != "" {
		return cell, nil
	}
	if len(fraction) == 3 && allDigits(fraction) && len(digits) <= 3 && digits[0] != '0' {
		return "", fmt.Errorf("%s could mean %s%s or %s.%s; save the file without thousands separators and with a decimal point",
			cell, whole, fraction, whole, fraction)
	}
	return whole + "." + fraction, nil
}

func allDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }
