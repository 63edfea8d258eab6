package jsonfile

import (
	"bytes"
	"fmt"
	"iter"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/likewise/likewise/internal/format/textfile"
)

// A Value is a JSON value within a record. The zero Value stands for one that is missing.
type Value struct {
	tree *tree
	id   int32
}

func (v Value) node() *node { return &v.tree.nodes[v.id] }

// Exists reports whether v is not missing.
func (v Value) Exists() bool { return v.tree != nil }

// Kind returns one of n, f, t, ", 0, { and [, or zero if v is missing.
func (v Value) Kind() jsontext.Kind {
	if !v.Exists() {
		return 0
	}
	return v.node().kind
}

// Line returns the line of the file on which v starts.
func (v Value) Line() int { return int(v.node().line) }

// Text returns the content of a string, or else the value's first token as it is written.
func (v Value) Text() []byte {
	n := v.node()
	token := v.tree.text[n.start:n.end]
	if n.kind != '"' {
		return token
	}
	if bytes.IndexByte(token, '\\') < 0 {
		return token[1 : len(token)-1]
	}
	text, _ := jsontext.AppendUnquote(nil, token) // half a surrogate pair becomes U+FFFD
	return text
}

// Elements yields the elements of a list, with their indices.
func (v Value) Elements() iter.Seq2[int, Value] {
	return func(yield func(int, Value) bool) {
		for i, id := 0, v.id+1; id < v.node().next && yield(i, Value{v.tree, id}); i++ {
			id = v.tree.nodes[id].next
		}
	}
}

// First returns the first element of a list. It is missing if v is empty or is not a list.
func (v Value) First() Value {
	if v.Kind() != '[' || v.node().next == v.id+1 {
		return Value{}
	}
	return Value{v.tree, v.id + 1}
}

// Len returns the number of elements in a list, or of members in an object.
func (v Value) Len() (n int) {
	for range v.Elements() {
		n++
	}
	if v.Kind() == '{' {
		return n / 2
	}
	return n
}

// Members yields an object's keys, without the spaces around them, and their values.
// Other kinds of value have none.
func (v Value) Members() iter.Seq2[[]byte, Value] {
	return func(yield func([]byte, Value) bool) {
		if v.Kind() != '{' {
			return
		}
		for id := v.id + 1; id < v.node().next; id = v.tree.nodes[id+1].next {
			if !yield(bytes.TrimSpace(Value{v.tree, id}.Text()), Value{v.tree, id + 1}) {
				return
			}
		}
	}
}

// Member returns the value of an object's key, which is given in lower case and
// may be written in any. It is an error if the object has the key twice.
func (v Value) Member(key string) (found Value, err error) {
	if v.Kind() != '{' {
		return Value{}, nil
	}
	t := v.tree
	for id, end := v.id+1, v.node().next; id < end; id = t.nodes[id+1].next {
		// Looking up keys is much of the work of reading, and the first letter rules out most.
		if first := t.text[t.nodes[id].start+1]; 'a' <= first && first <= 'z' && first != key[0] {
			continue
		}
		if !bytes.EqualFold(bytes.TrimSpace(Value{t, id}.Text()), []byte(key)) {
			continue
		}
		if found.Exists() {
			return Value{}, fmt.Errorf("%q appears twice (keep one)", key)
		}
		found = Value{t, id + 1}
	}
	return found, nil
}

// Required is Member for a key that must be there. The error shows form, the object as it should be.
func (v Value) Required(key, form string) (Value, error) {
	value, err := v.Member(key)
	if err == nil && !value.Exists() {
		err = fmt.Errorf("%q is missing (expected %s)", key, form)
	}
	return value, err
}

// Optional is Member, except that a null counts as missing.
func (v Value) Optional(key string) (Value, error) {
	value, err := v.Member(key)
	if value.Kind() == 'n' {
		return Value{}, err
	}
	return value, err
}

// Has reports whether v is an object with any of the keys.
func (v Value) Has(keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool {
		value, err := v.Member(key)
		return value.Exists() || err != nil
	})
}

// Expected returns the error for finding v where something else should be.
func (v Value) Expected(what string) error {
	found := textfile.Shorten(string(v.Text()))
	switch v.Kind() {
	case '{':
		found = "an object"
	case '[':
		found = "a list"
	case '"':
		found = textfile.Quote(string(v.Text()))
	}
	return fmt.Errorf("expected %s, found %s", what, found)
}
