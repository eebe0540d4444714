package spec

import (
	"errors"
	"io"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/c5xsim/c5xsim/internal/sheet"
	"github.com/c5xsim/c5xsim/internal/tomlfile"
	"github.com/c5xsim/c5xsim/toolchain/diag"
)

// nameColumn, if a table has it, names the rows; otherwise they are numbered from 1.
const nameColumn = "name"

// row holds the cells that a plan uses, in the order of the columns.
type row struct{ columns, cells []string }

// cutColumn splits text around its first {column}.
func cutColumn(text string) (before, column, after string, found bool) {
	before, rest, opens := strings.Cut(text, "{")
	column, after, closes := strings.Cut(rest, "}")
	return before, strings.TrimSpace(column), after, opens && closes
}

func indexOf(columns []string, column string) int {
	if exact := slices.Index(columns, column); exact >= 0 {
		return exact
	}
	return slices.IndexFunc(columns, func(other string) bool { return strings.EqualFold(other, column) })
}

// Fill puts the row's cells in the place of each {column}.
func (c *Case) Fill(text Text) string { return c.values.fill(text.Value, false) }

// Expression is Fill for an expression: a cell such as x+1 keeps together.
func (c *Case) Expression(text Text) string { return c.values.fill(text.Value, true) }

var compound = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[^,]+[-+*/%&|^<>?=][^,]*$`) })

func (r row) fill(text string, asOperand bool) string {
	if r.columns == nil || !strings.Contains(text, "{") {
		return text
	}
	var filled strings.Builder
	filled.Grow(len(text) + 16)
	for {
		before, column, after, found := cutColumn(text)
		if !found {
			filled.WriteString(text)
			return filled.String()
		}
		cell := r.cells[slices.Index(r.columns, column)]
		if asOperand {
			cell = asWholeNumber(cell)
		}
		if asOperand && strings.ContainsAny(cell[1:], "-+*/%&|^<>?=") && compound().MatchString(cell) {
			cell = "(" + cell + ")"
		}
		filled.WriteString(before)
		filled.WriteString(cell)
		text = after
	}
}

// asWholeNumber undoes what a spreadsheet's number format does to 100: 100.0 or 1.00E+02. It
// leaves 1.000, whose point may part thousands.
func asWholeNumber(cell string) string {
	_, fraction, hasPoint := strings.Cut(cell, ".")
	if !hasPoint || len(fraction) == len("000") {
		return cell
	}
	if number, err := strconv.ParseFloat(cell, 64); err == nil && number == math.Trunc(number) && math.Abs(number) < 1<<32 {
		return strconv.FormatInt(int64(number), 10)
	}
	return cell
}

// texts lists every text of the plan that may name a column.
func (p *Plan) texts() []Text {
	texts := slices.Concat([]Text{p.Name, p.Run.Text, p.Channel}, p.Set, p.Interrupts, p.Expect)
	for _, step := range p.Setup {
		texts = append(texts, step.Text)
	}
	for _, series := range slices.Concat(p.Inputs, p.Results) {
		texts = append(append(texts, series.Target, series.File), series.Words...)
	}
	if p.Fault != nil {
		texts = append(texts, *p.Fault)
	}
	return texts
}

// table turns rows into cases.
type table struct {
	*reader
	plan    *Plan
	columns []string // that the plan uses
	uses    []int    // the offset of each one's first use
	rows    int
}

func (r *reader) readRows(plan *Plan, rows *tomlfile.Value) {
	t := &table{reader: r, plan: plan}
	for _, text := range plan.texts() {
		for _, column, rest, found := cutColumn(text.Value); found; _, column, rest, found = cutColumn(rest) {
			if !slices.Contains(t.columns, column) {
				t.columns, t.uses = append(t.columns, column), append(t.uses, text.Offset)
			}
		}
	}
	before := len(r.problems)
	switch {
	case len(t.columns) == 0:
		r.fail(rows.KeyOffset, "the case uses no column of its rows; write {NAME} where a cell should go")
	case len(t.columns) > tomlfile.MaxKeys:
		r.fail(rows.KeyOffset, "the case uses more than %d columns", tomlfile.MaxKeys)
	case rows.Kind == tomlfile.String:
		t.readSheet(r.text(rows))
	case rows.Kind == tomlfile.Array:
		t.readInline(rows.Items)
	default:
		r.fail(rows.Offset, "rows takes the name of a CSV file, or a list of tables such as [{ x = 1, y = 2 }]")
	}
	if t.rows == 0 && len(r.problems) == before {
		r.fail(rows.Offset, "the table has no rows")
	}
}

// readInline reads tables, or lists of which the first names the columns.
func (t *table) readInline(items []*tomlfile.Value) {
	var header []string
	var indexes []int
	for _, item := range items {
		var keys, cells []string
		for _, cell := range item.Items {
			keys, cells = append(keys, cell.Key), append(cells, t.scalar(cell).Value)
		}
		switch {
		case len(t.problems) >= MaxErrors:
			return
		case item.Kind == tomlfile.Table:
			if indexes := t.locate(keys, t.At(item.Offset)); indexes != nil {
				t.addRow(cells, indexes, t.At(item.Offset))
			}
		case item.Kind != tomlfile.Array || len(cells) == 0:
			t.fail(item.Offset, "a row is a table such as { x = 1, y = 2 }, or a list under a first list of names")
		case header == nil:
			if header, indexes = cells, t.locate(cells, t.At(item.Items[0].Offset)); indexes == nil {
				return
			}
		case len(cells) != len(header):
			t.fail(item.Items[0].Offset, "the row has %d cells and the header %d", len(cells), len(header))
		default:
			t.addRow(cells, indexes, t.At(item.Items[0].Offset))
		}
	}
}

func (t *table) readSheet(name Text) {
	path := t.Resolve(name.Value)
	err := t.scanSheet(path)
	if problem, ok := errors.AsType[diag.Diagnostic](err); ok {
		t.report(problem)
	} else if err != nil {
		t.fail(name.Offset, "%v", err)
	}
	t.Tables = append(t.Tables, path)
}

func (t *table) scanSheet(path string) error {
	file, err := t.files.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	rows, err := sheet.NewNamedReader(file, path, t.columns[0])
	if err != nil {
		return err
	}
	header := rows.Header()
	indexes := t.locate(header, diag.Pos{File: path})
	for indexes != nil && len(t.problems) < MaxErrors {
		next, err := rows.Next()
		switch {
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(next.Cells) > len(header):
			return rows.Errorf(next.Line, "the row has %d cells and the header %d", len(next.Cells), len(header))
		}
		t.addRow(next.Cells, indexes, diag.Pos{File: path, Line: next.Line})
	}
	return nil
}

// locate finds each used column in a header, and last the column of names, which may be -1.
func (t *table) locate(header []string, place diag.Pos) []int {
	indexes := make([]int, 0, len(t.columns)+1)
	for i, column := range t.columns {
		index := indexOf(header, column)
		if index < 0 {
			t.fail(t.uses[i], "there is no column %.80q in %s%s", column, place, diag.DidYouMean(column, slices.Values(header)))
			return nil
		}
		if slices.Contains(header[index+1:], header[index]) {
			t.report(diag.Errorf(place, "two columns are called %.80q", column))
			return nil
		}
		indexes = append(indexes, index)
	}
	return append(indexes, indexOf(header, nameColumn))
}

func (t *table) addRow(cells []string, indexes []int, place diag.Pos) {
	t.rows++
	cell := func(column int) string {
		if index := indexes[column]; index >= 0 && index < len(cells) {
			return cells[index]
		}
		return ""
	}
	values := row{t.columns, make([]string, len(t.columns))}
	for i, column := range t.columns {
		if values.cells[i] = strings.ReplaceAll(cell(i), "−", "-"); values.cells[i] == "" {
			t.report(diag.Errorf(place, "the row has nothing in column %.80q", column))
			return
		}
	}
	title := values.fill(t.plan.Name.Value, false)
	if name := cell(len(t.columns)); title == t.plan.Name.Value {
		if name == "" {
			name = strconv.Itoa(t.rows)
		}
		title += "/" + name
	}
	t.add(Case{Plan: t.plan, Title: title, Row: place, values: values})
}
