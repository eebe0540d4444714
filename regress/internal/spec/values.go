package spec

import (
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/internal/tomlfile"
)

// label names a value in a message.
func label(value *tomlfile.Value) string {
	if value.Key == "" {
		return "this item"
	}
	return value.Key
}

func (r *reader) text(value *tomlfile.Value) Text {
	if value.Kind != tomlfile.String {
		r.fail(value.Offset, "%s must be a string, in quotes", label(value))
	} else if strings.TrimSpace(value.Text) == "" {
		r.fail(value.Offset, "%s is empty", label(value))
	}
	return Text{value.Text, value.Offset}
}

// scalar reads a string or a number, as the text of an expression.
func (r *reader) scalar(value *tomlfile.Value) Text {
	switch value.Kind {
	case tomlfile.String:
		return r.text(value)
	case tomlfile.Integer:
		number, err := strconv.ParseInt(value.Text, 0, 64)
		if err != nil {
			r.fail(value.Offset, "%.40s is not a 64-bit number", value.Text)
		}
		if strings.HasPrefix(value.Text, "0x") {
			return Text{value.Text, value.Offset}
		}
		return Text{strconv.FormatInt(number, 10), value.Offset}
	case tomlfile.Float:
		return Text{strings.ReplaceAll(value.Text, "_", ""), value.Offset}
	}
	r.fail(value.Offset, "%s must be a number, or a string in quotes", label(value))
	return Text{Offset: value.Offset}
}

// texts reads a list of strings, or a single one.
func (r *reader) texts(value *tomlfile.Value) []Text {
	if value.Kind != tomlfile.Array {
		return []Text{r.text(value)}
	}
	return mapItems(value, r.text)
}

func mapItems(list *tomlfile.Value, read func(*tomlfile.Value) Text) []Text {
	texts := make([]Text, len(list.Items))
	for i, item := range list.Items {
		texts[i] = read(item)
	}
	return texts
}

func (r *reader) each(value *tomlfile.Value, convert func(string) string) (converted []string) {
	for _, text := range r.texts(value) {
		converted = append(converted, convert(text.Value))
	}
	return converted
}

// count reads a whole number, which may be written as 1e9.
func (r *reader) count(value *tomlfile.Value, least, most uint64) uint64 {
	number, err := strconv.ParseUint(value.Text, 0, 64)
	if real, realErr := strconv.ParseFloat(value.Text, 64); err != nil && realErr == nil && real >= 0 && real <= float64(most) {
		if number = uint64(real); float64(number) == real {
			err = nil
		}
	}
	if err != nil || value.Kind == tomlfile.String || number < least || number > most {
		r.fail(value.Offset, "%s must be a whole number from %d to %d", value.Key, least, most)
		return least
	}
	return number
}

func (r *reader) flag(value *tomlfile.Value) bool {
	if value.Kind != tomlfile.Bool {
		r.fail(value.Offset, "%s must be true or false", value.Key)
	}
	return value.Text == "true"
}

func (r *reader) series(kind Kind, value *tomlfile.Value) Series {
	series := Series{Kind: kind, Target: Text{value.Key, value.KeyOffset}}
	switch {
	case value.Kind == tomlfile.String:
		series.File = r.text(value)
	case value.Key == "bio":
		r.fail(value.Offset, "bio takes the name of a file with lines of cycle and level")
	case value.Kind != tomlfile.Array:
		r.fail(value.Offset, "%s takes the name of a file, or a list of words in brackets", value.Key)
	case kind == Memory && len(value.Items) == 0:
		r.fail(value.Offset, "the list is empty")
	default:
		series.Words = mapItems(value, r.scalar)
	}
	return series
}

func (r *reader) seriesTable(kind Kind, table *tomlfile.Value) (all []Series) {
	if table.Kind != tomlfile.Table || len(table.Items) == 0 {
		example := `{ 4 = "words.txt" }`
		if kind == Memory {
			example = `{ "data[y]" = [1, 2, 3] }`
		}
		r.fail(table.Offset, "%s takes a table, such as %s", table.Key, example)
		return nil
	}
	for _, value := range table.Items {
		all = append(all, r.series(kind, value))
	}
	return all
}
