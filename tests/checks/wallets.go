package checks

import (
	"maps"
	"slices"
)

// Result is what a hand moved, in chips.
type Result struct {
	HandID, TableID string
	// Net is by the player's name.
	Net  map[string]int64
	Rake int64
}

// Loss is what one restore took out of the books.
type Loss struct {
	// OnChain are the lost hands whose results the chain had recorded, so that they still count.
	// Unrecorded are the others.
	OnChain, Unrecorded []Result
	// Due and Given are for a chain that records no results, and sum up the tables that the restore
	// closed. Both are in units, by the player's name. Due is a player's stack in the books, with what
	// they have paid in since, less what they were paid: it is negative for one who left with winnings
	// of lost hands. Given is what the restore and the operator's splits gave them in its place.
	Due, Given map[string]int64
}

// Reckoning is the end of a run on a chain, when everything has been paid out.
type Reckoning struct {
	// Stored are the hands in the books.
	Stored []Result
	Losses []Loss
	// Gained is how many of the token's units each player's wallet has more than it began with, and
	// House is all that the house was paid.
	Gained       map[string]int64
	House        int64
	UnitsPerChip int64
}

// JudgeWallets requires that each wallet has gained what its owner won, and the house the rake. The
// amounts are those that the players were told. The stored ones serve only for a hand whose start or
// result reached nobody, and it returns how many of those there were.
func (w *Witness) JudgeWallets(end Reckoning) (untold int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.checkNoResultVanished(end)
	counted := slices.Clone(end.Stored)
	for _, loss := range end.Losses {
		counted = append(counted, loss.OnChain...)
	}
	won, house, untold := w.sum(counted, end.UnitsPerChip)
	for _, loss := range end.Losses {
		w.checkShares(loss, end.UnitsPerChip)
		for name, due := range loss.Due {
			change := loss.Given[name] - due
			won[name] += change
			house -= change
		}
	}

	for _, name := range slices.Sorted(maps.Keys(end.Gained)) {
		if end.Gained[name] != won[name] {
			w.report(OwnWallet, "%s won %+d units, and their wallet gained %+d", name, won[name], end.Gained[name])
		}
	}
	if end.House != house {
		w.report(OwnWallet, "the rake is %d units, and the house has %d", house, end.House)
	}
	return untold
}

// sum adds up what each player won in some hands, and their rake, in units.
func (w *Witness) sum(hands []Result, unitsPerChip int64) (won map[string]int64, rake int64, untold int) {
	won = map[string]int64{}
	for _, stored := range hands {
		result, told := w.resultAsTold(stored)
		if !told {
			untold++
		}
		for name, net := range result.Net {
			won[name] += net * unitsPerChip
		}
		rake += result.Rake * unitsPerChip
	}
	return won, rake, untold
}

// resultAsTold works a hand's result out from its frames. If they are lacking, it returns the stored one.
func (w *Witness) resultAsTold(stored Result) (_ Result, told bool) {
	h := w.hands[stored.HandID]
	if h == nil || h.dealt == nil || h.result == nil {
		return stored, false
	}
	result := Result{HandID: h.id, TableID: h.tableID, Net: map[string]int64{}, Rake: h.result.Rake}
	for _, player := range h.dealt {
		result.Net[player.Name] = h.result.FinalStacks[player.Seat] - player.Stack
	}
	return result, true
}

func (w *Witness) checkNoResultVanished(end Reckoning) {
	known := map[string]bool{}
	for _, hand := range end.Stored {
		known[hand.HandID] = true
	}
	for _, loss := range end.Losses {
		for _, hand := range slices.Concat(loss.OnChain, loss.Unrecorded) {
			known[hand.HandID] = true
		}
	}
	for id, h := range w.hands {
		if h.result != nil && !known[id] {
			w.report(ExactlyOnce, "hand %s was told, and is neither stored nor lost by a restore", id)
		}
	}
}

// checkShares keeps a restore from excusing more than its lost hands explain.
func (w *Witness) checkShares(loss Loss, unitsPerChip int64) {
	won, rake, _ := w.sum(loss.Unrecorded, unitsPerChip)
	var toHouse int64
	for name, due := range loss.Due {
		given := loss.Given[name]
		toHouse += due - given
		if due+won[name] < 0 {
			w.report(PaidOnce, "a restore found that %s was paid %d units more than they ever had", name, -due-won[name])
		}
		if len(loss.Unrecorded) == 0 && given != due {
			w.report(OwnWallet, "a restore that lost no hand gave %s %d units in place of %d", name, given, due)
		}
	}
	if toHouse < 0 || toHouse > rake {
		w.report(OwnWallet, "a restore gave the house %+d units, and the rake of its lost hands was %d", toHouse, rake)
	}
}

// SetBooksBehind says whether servers are running on a database that has lost commits and has not been
// mended. Meanwhile a table may give a table_seq again.
func (w *Witness) SetBooksBehind(behind bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.booksBehind = behind
}
