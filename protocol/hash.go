package protocol

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf16"
)

// StateHash computes the state_hash of a table_state frame, as any client can: the SHA-256 of
// the frame without ts, table_seq, hand_seq and state_hash, written with sorted keys, no
// whitespace and only ASCII. Numbers keep their spelling.
func StateHash(frame []byte) (string, error) {
	decoder := json.NewDecoder(bytes.NewReader(frame))
	decoder.UseNumber()
	var state map[string]any
	if err := decoder.Decode(&state); err != nil {
		return "", fmt.Errorf("hash a snapshot: %w", err)
	}
	for _, key := range [...]string{"ts", "table_seq", "hand_seq", "state_hash"} {
		delete(state, key)
	}
	return hashOf(object(nil).appendCanonical(state)), nil
}

func hashOf(canonical []byte) string {
	sum := sha256.Sum256(canonical)
	return "sha256:" + hex.EncodeToString(sum[:])
}

func (o object) appendCanonical(value any) object {
	switch v := value.(type) {
	case map[string]any:
		o = o.begin()
		for _, key := range slices.Sorted(maps.Keys(v)) {
			o = o.key(key).appendCanonical(v[key])
		}
		return o.end()
	case []any:
		return appendList(o, v, object.appendCanonical)
	case string:
		return o.appendText(v)
	case nil:
		return append(o, "null"...)
	default: // a bool or a json.Number
		return fmt.Append(o, v)
	}
}

// appendString escapes as Python's json.dumps does, which is what the hash is defined by.
// encoding/json differs: it leaves non-ASCII text as it is.
func appendString(b []byte, s string) []byte {
	const escaped, letters = "\"\\\b\f\n\r\t", `"\bfnrt`
	b = append(b, '"')
	for _, r := range s {
		if r >= ' ' && r <= '~' && r != '"' && r != '\\' {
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
