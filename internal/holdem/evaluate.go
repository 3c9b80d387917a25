package holdem

import "math/bits"

// Strength orders poker hands: the greater wins, and equal values tie. Its bits are not stable
// between releases, so store the cards or the [Category] instead.
type Strength uint64

// Category gives the kind of hand.
func (s Strength) Category() Category { return Category(s >> (2 * suitWidth)) }

// ranks holds one bit per rank. Two sets of the same size compare as poker compares them: by the
// highest rank in which they differ.
type ranks uint16

func strength(category Category, made, kickers ranks) Strength {
	return Strength(category)<<(2*suitWidth) | Strength(made)<<suitWidth | Strength(kickers)
}

// Evaluate gives the strength of the best five among five, six or seven distinct cards, none of
// them [Unseen]. It uses no tables and does not allocate.
func Evaluate(cards ...Card) Strength {
	var set cardSet
	for _, card := range cards {
		set = set.with(card)
	}
	return set.strength()
}

func (s cardSet) strength() Strength {
	// Seven cards cannot hold a flush beside a full house or four of a kind.
	if suited := s.flush(); suited != 0 {
		if top := suited.straight(); top != 0 {
			return strength(StraightFlush, top, 0)
		}
		return strength(Flush, suited.best(5), 0)
	}

	c, d, h, p := ranks(s), ranks(s>>suitWidth), ranks(s>>(2*suitWidth)), ranks(s>>(3*suitWidth))
	held := c | d | h | p
	twice := c&d | h&p | (c|d)&(h|p)
	thrice := c&d&(h|p) | h&p&(c|d)
	if quads := c & d & h & p; quads != 0 {
		return strength(FourOfAKind, quads, (held &^ quads).highest())
	}
	if thrice != 0 && twice.several() {
		trips := thrice.highest()
		return strength(FullHouse, trips, (twice &^ trips).highest())
	}
	if top := held.straight(); top != 0 {
		return strength(Straight, top, 0)
	}
	switch {
	case thrice != 0:
		return strength(ThreeOfAKind, thrice, (held &^ thrice).best(2))
	case twice.several():
		pairs := twice.best(2)
		return strength(TwoPair, pairs, (held &^ pairs).highest())
	case twice != 0:
		return strength(OnePair, twice, (held &^ twice).best(3))
	default:
		return strength(HighCard, held.best(5), 0)
	}
}

// flush gives the ranks of a suit with five cards or more, or 0.
func (s cardSet) flush() ranks {
	for ; s != 0; s >>= suitWidth {
		if bits.OnesCount16(uint16(s)) >= 5 {
			return ranks(s)
		}
	}
	return 0
}

// straight gives the top rank of the best run of five, or 0.
func (r ranks) straight() ranks {
	r |= (r >> rankCount) & (1 << 1) // The ace also counts as a one.
	return (r & (r << 1) & (r << 2) & (r << 3) & (r << 4)).highest()
}

func (r ranks) several() bool { return r&(r-1) != 0 }

func (r ranks) highest() ranks { return ranks(uint32(1) << bits.Len16(uint16(r)) >> 1) }

func (r ranks) best(count int) ranks {
	for extra := bits.OnesCount16(uint16(r)) - count; extra > 0; extra-- {
		r &= r - 1
	}
	return r
}
