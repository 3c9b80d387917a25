package checks

import (
	"bytes"
	"encoding/binary"
	"math/bits"
	"strings"
)

// Frame is a frame as the server writes it, with no space between tokens. Its methods read single
// members in place, because decoding every frame would cost far more than playing the hand.
// Each finds the first member of that name, at any depth.
type Frame []byte

// after returns what follows the member's colon, or nil.
func (f Frame) after(key string) Frame {
	for rest := f; ; {
		// Quotes are everywhere, so the search is much faster when it starts with a letter.
		at := bytes.Index(rest, []byte(key))
		if at < 0 {
			return nil
		}
		quoted := at > 0 && rest[at-1] == '"'
		if rest = rest[at+len(key):]; quoted && len(rest) > 2 && rest[0] == '"' && rest[1] == ':' {
			return rest[2:]
		}
	}
}

// Text returns a string member as it is spelt, or nothing if it is absent or null.
func (f Frame) Text(key string) []byte {
	value, isString := bytes.CutPrefix(f.after(key), []byte(`"`))
	if !isString {
		return nil
	}
	for end := 0; end < len(value); end++ {
		if value[end] == '"' {
			return value[:end]
		} else if value[end] == '\\' {
			end++
		}
	}
	return nil
}

// Int returns a member that is a natural number, or 0.
func (f Frame) Int(key string) (n int64) {
	for _, digit := range f.after(key) {
		if digit < '0' || digit > '9' {
			break
		}
		n = 10*n + int64(digit-'0')
	}
	return n
}

// cardSet has a bit for each card.
type cardSet uint64

const ranks, suits = "23456789TJQKA", "cdhs"

func (s cardSet) count() int { return bits.OnesCount64(uint64(s)) }

func (s cardSet) String() string {
	var names []string
	for ; s != 0; s &= s - 1 {
		bit := bits.TrailingZeros64(uint64(s))
		names = append(names, string([]byte{ranks[bit/len(suits)], suits[bit%len(suits)]}))
	}
	return strings.Join(names, " ")
}

// cards finds every string that spells a card, so that a leak in a new field is seen too.
func (f Frame) cards() (found cardSet) {
	const outerBytes, quotes = 0xff0000ff, '"'<<24 | '"'
	for ; len(f) >= 4; f = f[1:] {
		if binary.LittleEndian.Uint32(f)&outerBytes != quotes {
			continue
		}
		if rank, suit := strings.IndexByte(ranks, f[1]), strings.IndexByte(suits, f[2]); rank >= 0 && suit >= 0 {
			found |= 1 << (rank*len(suits) + suit)
		}
	}
	return found
}

// cardsOf returns the cards in a member that ends at the first closer, and those everywhere else.
func (f Frame) cardsOf(key string, closer byte) (inside, outside cardSet) {
	value := f.after(key)
	end := bytes.IndexByte(value, closer)
	if end < 0 || value[0] == 'n' {
		return 0, f.cards()
	}
	return value[:end].cards(), f[:len(f)-len(value)].cards() | value[end:].cards()
}
