package debugger

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/c5xsim/c5xsim/debugger/expr"
	"github.com/c5xsim/c5xsim/internal/plain"
	"github.com/c5xsim/c5xsim/loader"
	"github.com/c5xsim/c5xsim/mem"
)

// maxShown is how many scalars the text of one structure, array or range holds at most.
const maxShown = 200

// Show does what print does with an expression, an assignment or a range, in one of the Frames.
// The value of a range is its address.
func (d *Debugger) Show(text string, format expr.Format, frame int) (string, expr.Value, error) {
	if _, count := splitRange(text); count != "" {
		r, err := d.ParseRange(text, frame)
		if err != nil {
			return "", expr.Value{}, err
		}
		return d.formatRange(r, format), expr.Number(int64(r.Address)), nil
	}
	evaluate := d.Evaluate
	if expr.IsAssignment(text) {
		evaluate = d.Assign
	}
	v, err := evaluate(text, frame)
	if err != nil {
		return "", expr.Value{}, err
	}
	return d.Format(v, format), v.Value, nil
}

func (d *Debugger) formatRange(r Range, format expr.Format) string {
	if format.Letter == 0 {
		format.Letter = 'd'
	}
	var texts []string
	for i, value := range d.Values(r, format.Words()) {
		if i == maxShown {
			texts = append(texts, "...")
			break
		}
		texts = append(texts, value.Format(format))
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

// Format writes a variable's value on one line. The zero format follows its C type, and names
// the symbol that an address points to.
func (d *Debugger) Format(v Variable, format expr.Format) string {
	budget := maxShown
	return d.format(v, format, &budget)
}

// FormatAddress gives "0x0812 <fir+3>".
func (d *Debugger) FormatAddress(space mem.Space, address uint16) string {
	return fmt.Sprintf("0x%04x%s", address, d.bracketedName(space, address))
}

func (d *Debugger) format(v Variable, format expr.Format, budget *int) string {
	*budget--
	ctype := v.Expr.Type()
	switch {
	case ctype != nil && (ctype.Kind == loader.Struct || ctype.Kind == loader.Array && v.Parts > 0):
		return d.formatParts(v, format, budget)
	case format.Letter == 'a':
		space, _ := v.Expr.Space()
		return d.FormatAddress(space, uint16(v.Value.Unsigned))
	case format.Letter != 0:
		return v.Value.Format(format)
	case ctype == nil || ctype.Kind == loader.Float:
		return v.Value.String() + d.pointsTo(v)
	case ctype.Kind == loader.Pointer || ctype.Kind == loader.Array || ctype.Kind == loader.Func:
		return fmt.Sprintf("0x%04x%s", v.Value.Unsigned, d.pointsTo(v))
	}
	for _, constant := range ctype.Members {
		if int64(constant.Offset) == v.Value.Int() {
			return plain.Text(constant.Name)
		}
	}
	return strconv.FormatInt(v.Value.Int(), 10)
}

func (d *Debugger) formatParts(v Variable, format expr.Format, budget *int) string {
	var texts []string
	for i := range v.Parts {
		if *budget <= 0 {
			texts = append(texts, "...")
			break
		}
		part := d.Parts(v, i, 1)[0]
		text := d.format(part, format, budget)
		if v.Expr.Type().Kind == loader.Struct {
			text = plain.Text(part.Name) + " = " + text
		}
		texts = append(texts, text)
	}
	return "{" + strings.Join(texts, ", ") + "}"
}

// pointsTo returns " <symbol+offset>" for a value that is known to be an address, or "".
func (d *Debugger) pointsTo(v Variable) string {
	space, ok := v.Expr.Space()
	if !ok || v.Value.Kind != expr.Pointer || uint64(v.Value.Unsigned) >= loader.SpaceSize {
		return ""
	}
	return d.bracketedName(space, uint16(v.Value.Unsigned))
}

func (d *Debugger) bracketedName(space mem.Space, address uint16) string {
	if name := d.NameAt(space, address); name != "" {
		return " <" + name + ">"
	}
	return ""
}
