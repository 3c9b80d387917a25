package restore

import (
	"slices"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// close shares out a table's money. It also returns the claims whose money has left the pool already.
func (t *table) close(distrusted bool) (c Closing, claims []Share) {
	c = Closing{TableID: t.chain.ID, Name: t.books.Name, Unknown: !t.known, UnitsPerChip: t.unitsPerChip, Pool: t.chips(t.chain.Pool)}
	c.Happened = t.happened()
	c.EndedHolds, c.FoundHolds = t.compareHolds()
	withHolds := len(c.EndedHolds) > 0
	c.Sides = t.sides(withHolds)

	outside := t.aside(withHolds)
	var due split
	if t.chain.Recorded != nil {
		outside = t.chips(t.chain.Recorded.Held)
		due = t.splitByRecord()
	} else {
		due = t.splitByMoves()
	}
	addsUp := due.total() == c.Pool+outside && due.rake <= c.Pool
	if distrusted || !addsUp || t.doubted(outside, withHolds) {
		due = split{rake: min(due.rake, c.Pool)}
	}

	inPool := c.Pool
	for i, side := range c.Sides {
		amount := due.sure[side.Wallet]
		c.Sides[i].Claim = amount
		ready := min(amount, outside)
		if ready > 0 {
			claims = append(claims, Share{side.Wallet, ready})
		}
		if amount > ready {
			c.SetAside = append(c.SetAside, Share{side.Wallet, amount - ready})
		}
		outside, inPool = outside-ready, inPool-(amount-ready)
	}
	c.Rake = due.rake
	if outside > 0 || inPool > c.Rake || distrusted && inPool > 0 {
		c.Hold = &Hold{FromPool: inPool, Already: outside}
	}
	return c, claims
}

// doubted reports whether the table's money was in doubt before the restore, or has been mixed up.
func (t *table) doubted(outside int64, withHolds bool) bool {
	switch {
	case t.books.Doubted || t.confused:
		return true
	case t.chain.Recorded != nil:
		return outside > 0 || t.chain.Recorded.Conflicts
	case t.knowsClaims:
		return false
	default:
		return withHolds || slices.ContainsFunc(t.moves, func(m move) bool { return m.kind == bank.Hold })
	}
}

func (t *table) happened() (ops []Happened) {
	for _, op := range t.books.InFlight {
		name := Happened{op.Kind, op.ID}
		if (op.Done || t.surveyed(op)) && !slices.Contains(ops, name) {
			ops = append(ops, name)
		}
	}
	return ops
}

// compareHolds ends each hold that has been split since. Where a table's holds are one counter, or
// the chain does not know of them, what is left of them goes into the closing's own hold.
func (t *table) compareHolds() (ended []string, found []FoundHold) {
	for _, hold := range t.books.Holds {
		stands := slices.ContainsFunc(t.chain.Holds, func(m bank.Movement) bool { return m.ID == hold.ID })
		if !t.knowsClaims {
			stands = !t.released && !slices.ContainsFunc(t.moves, func(m move) bool { return m.kind == bank.ReleaseHold && m.id == hold.ID })
		}
		if !stands {
			ended = append(ended, hold.ID)
		}
	}
	for _, m := range t.chain.Holds {
		if !slices.ContainsFunc(t.books.Holds, func(hold OpenHold) bool { return hold.ID == m.ID }) {
			found = append(found, FoundHold{m.ID, t.chips(m.Units)})
		}
	}
	return ended, found
}

// splitByRecord goes by the recorded balances, and by the books for any hands that came after the record.
func (t *table) splitByRecord() split {
	recorded := t.chain.Recorded
	due := split{sure: map[string]int64{}, rake: t.chips(t.chain.Rake)}
	for _, account := range recorded.Accounts {
		var unrecorded int64
		if !recorded.Newer && t.books.Results != nil {
			unrecorded = t.books.Results[account.Wallet] - t.chips(account.Result)
		}
		amount := t.chips(account.Balance) + unrecorded
		if amount < 0 {
			return split{}
		}
		due.sure[account.Wallet] = amount
		due.rake -= unrecorded
	}
	if due.rake < 0 {
		return split{}
	}
	return due
}

// concluded reports whether the books have made claims of all the table's money.
func (t *table) concluded() bool { return t.books.Closed && len(t.books.Holds) == 0 }

// closeAsRecorded is for a vault that has stopped. Each balance is its wallet's to take, whatever else is
// true, and the rake is the owner's.
func (t *table) closeAsRecorded(c *Closing) (claims []Share) {
	c.SetAside, c.Hold, c.Rake = nil, nil, 0
	for i, side := range c.Sides {
		c.Sides[i].Claim = 0
		if side.Recorded != nil && *side.Recorded > 0 && !t.concluded() {
			c.Sides[i].Claim = *side.Recorded
			claims = append(claims, Share{side.Wallet, *side.Recorded})
		}
	}
	return claims
}
