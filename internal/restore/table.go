package restore

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// table is both sides of one table.
type table struct {
	chain        bank.TableSurvey
	books        Table
	known        bool
	knowsClaims  bool
	unitsPerChip int64
	// moves are all that the chain has done and the books' stacks do not show, the oldest first.
	moves []move
	// redeemed means that claims which the books lack have been paid out of this table's money, and
	// confused that it may have been another table's.
	redeemed, confused bool
	// released means that its holds in the books have been split, on a chain that does not know of holds.
	released bool
	closing  bool
}

// move is a [bank.Movement] in chips.
type move struct {
	kind       bank.Kind
	id, wallet string
	amount     int64
}

func newTable(chain bank.TableSurvey, books Table, known, knowsClaims bool) *table {
	t := &table{chain: chain, books: books, known: known, knowsClaims: knowsClaims, unitsPerChip: books.UnitsPerChip}
	for _, op := range books.InFlight {
		if op.Done && !t.surveyed(op) {
			t.moves = append(t.moves, move{op.Kind, op.ID, op.Wallet, op.Amount})
		}
	}
	for _, m := range chain.Movements {
		t.moves = append(t.moves, move{m.Kind, m.ID, m.Wallet, t.chips(m.Units)})
	}
	return t
}

// amountsOf leaves out the movements of a table with recorded balances, whose amounts nothing needs.
func amountsOf(chain bank.TableSurvey) []*big.Int {
	amounts := []*big.Int{chain.Pool, chain.Rake}
	movements := slices.Concat(chain.Late, chain.Waiting, chain.Holds)
	if chain.Recorded == nil {
		movements = append(movements, chain.Movements...)
	} else {
		amounts = append(amounts, chain.Recorded.Held)
		for _, account := range chain.Recorded.Accounts {
			amounts = append(amounts, account.Balance)
		}
	}
	for _, m := range movements {
		amounts = append(amounts, m.Units)
	}
	return amounts
}

func (t *table) chips(units *big.Int) int64 { return chipsOf(units, t.unitsPerChip) }

func (t *table) surveyed(op Operation) bool {
	return slices.ContainsFunc(t.chain.Movements, func(m bank.Movement) bool { return m.Kind == op.Kind && m.ID == op.ID })
}

// touched reports whether the chain has anything for the table that the bank's rows lack.
func (t *table) touched() bool {
	return len(t.chain.Movements) > 0 || t.chain.Recorded != nil && t.chain.Recorded.Newer
}

// ids are those under which the table's money would be paid.
func (t *table) ids() (ids []string) {
	for _, seat := range t.books.Seats {
		ids = append(ids, seat.ID)
	}
	for _, op := range t.books.InFlight {
		ids = append(ids, op.ID)
	}
	for _, hold := range t.books.Holds {
		ids = append(ids, hold.ID)
	}
	return ids
}

// ahead reports whether the chain has done anything that the books had not already begun.
func (t *table) ahead() bool {
	if t.redeemed || t.hasOtherResults() || t.chain.Recorded != nil && t.chain.Recorded.Conflicts {
		return true
	}
	unexplained := map[Happened]int64{}
	for _, op := range t.books.InFlight {
		if t.surveyed(op) {
			unexplained[Happened{op.Kind, op.ID}] -= op.Amount
		}
	}
	for _, m := range t.chain.Movements {
		if m.Kind == bank.CloseTable && t.books.Closed {
			continue
		}
		_, begun := unexplained[Happened{m.Kind, m.ID}]
		if !begun {
			return true
		}
		unexplained[Happened{m.Kind, m.ID}] += t.chips(m.Units)
	}
	return slices.ContainsFunc(slices.Collect(maps.Values(unexplained)), func(chips int64) bool { return chips != 0 })
}

// hasOtherResults reports whether the chain has recorded hands that the books have lost.
func (t *table) hasOtherResults() bool {
	recorded := t.chain.Recorded
	return recorded != nil && recorded.Newer && slices.ContainsFunc(recorded.Accounts, func(a bank.Account) bool {
		return a.Result.Cmp(bank.Units(t.books.Results[a.Wallet], t.unitsPerChip)) != 0
	})
}

// crediting reports whether money has reached claims that the books have yet to make.
func (t *table) crediting() bool {
	return slices.ContainsFunc(t.moves, move.credits)
}

func (m move) credits() bool {
	return m.kind == bank.SetAside || m.kind == bank.Escape || m.kind == bank.ReleaseHold
}

// seen reports whether the wallet has had money at the table.
func (t *table) seen(wallet string) bool {
	return slices.ContainsFunc(t.sides(true), func(side Side) bool { return side.Wallet == wallet })
}

// sides are in the order of their wallets. withHolds counts the held claims as stacks.
func (t *table) sides(withHolds bool) []Side {
	byWallet := map[string]*Side{}
	of := func(wallet string) *Side {
		if byWallet[wallet] == nil {
			byWallet[wallet] = &Side{Wallet: wallet}
		}
		return byWallet[wallet]
	}
	for _, seat := range t.books.Seats {
		of(seat.Wallet).Stack += seat.Stack
	}
	for _, hold := range t.books.Holds {
		for _, claim := range hold.Claims {
			if withHolds {
				of(claim.Wallet).Stack += claim.Amount
			}
		}
	}
	for _, m := range t.moves {
		switch {
		case m.wallet == "" || t.staysAside(m):
		case m.kind == bank.Deposit:
			of(m.wallet).Deposited += m.amount
		default:
			of(m.wallet).Paid += m.amount
		}
	}
	if t.chain.Recorded != nil {
		for _, account := range t.chain.Recorded.Accounts {
			t.addRecord(of(account.Wallet), account)
		}
	}
	var sides []Side
	for _, wallet := range slices.Sorted(maps.Keys(byWallet)) {
		sides = append(sides, *byWallet[wallet])
	}
	return sides
}

// addRecord works out what a wallet was paid, since such a chain does not list its payees.
func (t *table) addRecord(side *Side, account bank.Account) {
	balance := t.chips(account.Balance)
	side.Recorded = &balance
	won := t.chips(account.Result) - t.books.Results[account.Wallet]
	if t.known && t.books.Results == nil {
		won = 0
	}
	paid := side.Stack + side.Deposited + won - balance
	side.Paid, side.Deposited = max(paid, 0), side.Deposited+max(-paid, 0)
}

// staysAside reports whether the move's money has left the pool, but is nobody's that the chain knows of.
func (t *table) staysAside(m move) bool {
	return !t.knowsClaims && m.wallet == "" && (m.kind == bank.SetAside || m.kind == bank.Escape || m.kind == bank.Hold)
}

// aside is all such money, less what has been paid of it. withHolds counts the books' holds as such.
func (t *table) aside(withHolds bool) (chips int64) {
	if t.knowsClaims {
		return 0
	}
	for _, hold := range t.books.Holds {
		if withHolds {
			chips += t.leftIn(hold)
		}
	}
	for _, m := range t.moves {
		switch {
		case t.staysAside(m):
			chips += m.amount
		case m.kind == bank.PayClaim || m.kind == bank.ReleaseHold && (withHolds || t.heldSince(m.id)):
			chips -= m.amount
		}
	}
	return chips
}

// heldSince reports whether the hold with that id is one that the books lack.
func (t *table) heldSince(id string) bool {
	return slices.ContainsFunc(t.moves, func(m move) bool { return m.kind == bank.Hold && m.id == id })
}

// leftIn leaves out the house's part of a hold whose release the bank's rows have as final.
func (t *table) leftIn(hold OpenHold) int64 {
	var shares int64
	for _, op := range t.books.InFlight {
		if op.Done && op.Kind == bank.ReleaseHold && op.ID == hold.ID {
			shares += op.Amount
		}
	}
	return cmp.Or(shares, hold.Pool)
}
