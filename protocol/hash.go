package protocol

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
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

func hashOf(canonical []byte) string { return string(appendHash(nil, sha256.Sum256(canonical))) }

func appendHash(b []byte, sum [sha256.Size]byte) []byte {
	return hex.AppendEncode(append(b, "sha256:"...), sum[:])
}

func (o object) appendCanonical(value any) object {
	switch v := value.(type) {
	case map[string]any:
		o = o.begin()
		for _, key := range slices.Sorted(maps.Keys(v)) {
			o = o.anyKey(key).appendCanonical(v[key])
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
