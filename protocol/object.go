package protocol

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
)

// object is a JSON object being written. Members with no value are left out.
type object []byte

func (o object) begin() object { return append(o, '{') }
func (o object) end() object   { return append(o, '}') }

// key takes a name that needs no escapes.
func (o object) key(name string) object {
	return append(append(append(o.next(), '"'), name...), '"', ':')
}

func (o object) appendText(s string) object { return appendString(o, s) }

func (o object) boolean(name string, v bool) object { return strconv.AppendBool(o.key(name), v) }

func (o object) integer(name string, v int64) object { return strconv.AppendInt(o.key(name), v, 10) }

func (o object) positive(name string, v int64) object {
	if v == 0 {
		return o
	}
	return o.integer(name, v)
}

func (o object) optional(name string, v *int64) object {
	if v == nil {
		return o
	}
	return o.integer(name, *v)
}

func (o object) text(name, v string) object {
	if v == "" {
		return o
	}
	return o.key(name).appendText(v)
}

func (o object) time(name string, v Time) object {
	if v.IsZero() {
		return o
	}
	return v.appendJSON(o.key(name))
}

func appendList[T any](o object, items []T, appendItem func(object, T) object) object {
	o = append(o, '[')
	for i, item := range items {
		if i > 0 {
			o = append(o, ',')
		}
		o = appendItem(o, item)
	}
	return append(o, ']')
}

func (o object) next() object {
	if o[len(o)-1] != '{' {
		o = append(o, ',')
	}
	return o
}

func (o object) anyKey(name string) object { return append(appendString(o.next(), name), ':') }

func (o object) null(name string) object { return append(o.key(name), "null"...) }

func (o object) nullable(name string, v *int64) object {
	if v == nil {
		return o.null(name)
	}
	return o.integer(name, *v)
}

func (o object) nullableText(name string, v *string) object {
	if v == nil {
		return o.null(name)
	}
	return o.key(name).appendText(*v)
}

func nullableList[T any](o object, name string, items []T, appendItem func(object, T) object) object {
	if items == nil {
		return o.null(name)
	}
	return appendList(o.key(name), items, appendItem)
}

func plain(r rune) bool { return r >= ' ' && r <= '~' && r != '"' && r != '\\' }

// appendString escapes as Python's json.dumps does, which is what the hash is defined by.
// encoding/json differs: it leaves non-ASCII text as it is.
func appendString(b []byte, s string) []byte {
	const escaped, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	safe := 0
	for safe < len(s) && plain(rune(s[safe])) {
		safe++
	}
	b = append(append(b, '"'), s[:safe]...)
	for _, r := range s[safe:] {
		if plain(r) {
			b = append(b, byte(r))
		} else if i := strings.IndexRune(escaped, r); i >= 0 {
			b = append(b, '\\', letters[i])
		} else {
			for _, unit := range utf16.AppendRune(nil, r) {
				b = fmt.Appendf(b, `\u%04x`, unit)
			}
		}
	}
	return append(b, '"')
}
