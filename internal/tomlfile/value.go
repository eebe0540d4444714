package tomlfile

import (
	"errors"

	"github.com/pelletier/go-toml/v2/unstable"
)

// MaxKeys is the most keys that one table can hold.
const MaxKeys = 4096

// Kind is the type of a value.
type Kind = unstable.Kind

// The kinds of value, dates aside. Tables and arrays have one kind each, however they are written.
const (
	Table   = unstable.Table
	Array   = unstable.Array
	String  = unstable.String
	Bool    = unstable.Bool
	Integer = unstable.Integer
	Float   = unstable.Float
)

// Value is a value with its place in the Document.
type Value struct {
	Kind      Kind
	Key       string   // its name in the table that holds it
	Text      string   // a string's contents, or any other single value as it is written
	Items     []*Value // an array's elements, or a table's values in the order of the file
	Offset    int
	KeyOffset int

	headed bool // a table that has had its [header], or an array that [[headers]] make
}

// Field returns a table's value for a key, or nil.
func (v *Value) Field(key string) *Value {
	if v.Kind == Table {
		for _, item := range v.Items {
			if item.Key == key {
				return item
			}
		}
	}
	return nil
}

func (d *Document) build() error {
	var parser unstable.Parser
	parser.Reset(d.text)
	table := d.Root
	for parser.NextExpression() {
		var err error
		if node := parser.Expression(); node.Kind == unstable.KeyValue {
			err = d.assign(table, node)
		} else {
			table, err = d.open(node)
		}
		if err != nil {
			return err
		}
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// The highlight is a slice of the text, and may be an empty one.
		offset := min(cap(d.text)-cap(syntax.Highlight), len(d.text)-1)
		return d.Errorf(offset, "%s", syntax.Message)
	}
	return parser.Error()
}

// follow walks a dotted key from a table, making what is missing, and says whether its end is new.
func (d *Document) follow(table *Value, keys unstable.Iterator) (value *Value, made bool, err error) {
	for value = table; keys.Next(); {
		key, offset := string(keys.Node().Data), int(keys.Node().Raw.Offset)
		if table = value; table.Kind == Array && table.headed {
			table = table.Items[len(table.Items)-1]
		}
		switch {
		case table.Kind != Table:
			return nil, false, d.Errorf(offset, "%q is not a table", table.Key)
		case len(table.Items) >= MaxKeys:
			return nil, false, d.Errorf(offset, "a table has more than %d keys", MaxKeys)
		}
		value = table.Field(key)
		if made = value == nil; made {
			value = &Value{Kind: Table, Key: key, Offset: offset, KeyOffset: offset}
			table.Items = append(table.Items, value)
		}
	}
	return value, made, nil
}

// open returns the table that a [header] or a [[header]] starts.
func (d *Document) open(header *unstable.Node) (*Value, error) {
	value, made, err := d.follow(d.Root, header.Key())
	offset := int(header.Child().Raw.Offset)
	switch {
	case err != nil:
		return nil, err
	case header.Kind == unstable.Table && value.Kind == Table && !value.headed:
		value.headed = true
		return value, nil
	case header.Kind == unstable.ArrayTable && (made || value.Kind == Array && value.headed):
		table := &Value{Kind: Table, Offset: offset}
		value.Kind, value.headed, value.Items = Array, true, append(value.Items, table)
		return table, nil
	}
	return nil, d.repeated(offset, value)
}

func (d *Document) assign(table *Value, pair *unstable.Node) error {
	value, made, err := d.follow(table, pair.Key())
	switch {
	case err != nil:
		return err
	case !made:
		return d.repeated(int(pair.Value().Next().Raw.Offset), value)
	}
	return d.fill(value, pair.Value())
}

func (d *Document) repeated(offset int, first *Value) error {
	return d.Errorf(offset, "key %q is already defined on line %d", first.Key, d.At(first.KeyOffset).Line)
}

func (d *Document) fill(value *Value, node *unstable.Node) error {
	if node.Raw.Length > 0 {
		value.Offset = int(node.Raw.Offset)
	}
	value.Kind = node.Kind
	switch node.Kind {
	case unstable.InlineTable:
		value.Kind, value.headed = Table, true
		for pairs := node.Children(); pairs.Next(); {
			if err := d.assign(value, pairs.Node()); err != nil {
				return err
			}
		}
	case unstable.Array:
		for elements := node.Children(); elements.Next(); {
			item := &Value{Offset: value.Offset}
			value.Items = append(value.Items, item)
			if err := d.fill(item, elements.Node()); err != nil {
				return err
			}
		}
	default:
		value.Text = string(node.Data)
	}
	return nil
}
