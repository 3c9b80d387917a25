package restore

import "github.com/pitboss-poker/pitboss/internal/bank"

// split is whose a table's money is, as far as that can be told.
type split struct {
	sure map[string]int64
	rake int64
	// undecided belongs to the contenders, in shares that nothing shows.
	undecided  int64
	contenders map[string]bool
	// topUps are the deposits that wallets made while they were at the table, by id, until they leave.
	topUps map[string]Share
	// doubted is the top-ups of those who have left, and doubtedIDs are their ids. One that never reached
	// its seat is still its payer's, and one that did is the other players'.
	doubted    int64
	doubtedIDs map[string]bool
}

func newSplit(rake int64) split {
	return split{sure: map[string]int64{}, rake: rake, contenders: map[string]bool{}, topUps: map[string]Share{}, doubtedIDs: map[string]bool{}}
}

func (s *split) total() int64 {
	total := s.rake + s.undecided + s.doubted
	for _, amount := range s.sure {
		total += amount
	}
	return total
}

// splitByMoves is for a chain that records no results. Hands since the backup show only in what was
// paid: a wallet leaves with its whole stack, so the difference from what it brought was won from, or
// lost to, those who were at the table then.
func (t *table) splitByMoves() split {
	s := newSplit(t.books.Rake)
	for _, seat := range t.books.Seats {
		s.sure[seat.Wallet] += seat.Stack
	}
	deposits := map[string]bool{}
	for _, m := range t.moves {
		switch {
		case t.staysAside(m) || m.kind == bank.ReleaseHold || m.kind == bank.CloseTable:
		case m.kind == bank.Deposit:
			deposits[m.id] = true
			s.deposit(m)
		case m.kind == bank.SetAside && deposits[m.id]:
			s.giveBack(m)
		case m.kind == bank.Hold:
			s = newSplit(0)
		case m.kind == bank.CollectRake:
			s.raiseRake(m.amount)
			s.rake -= m.amount
		default:
			s.leave(m.wallet, m.amount)
		}
	}
	s.raiseRake(t.chips(t.chain.Rake))
	s.decide(t.books.TakesRake || !t.known)
	return s
}

func (s *split) deposit(m move) {
	if s.sure[m.wallet] > 0 || s.contenders[m.wallet] {
		s.topUps[m.id] = Share{m.wallet, m.amount}
	}
	s.sure[m.wallet] += m.amount
}

// giveBack returns a deposit that no seat took.
func (s *split) giveBack(m move) {
	var own int64
	if s.doubtedIDs[m.id] {
		own = min(m.amount, s.doubted)
		s.doubted -= own
	} else {
		own = min(m.amount, s.sure[m.wallet])
		s.sure[m.wallet] -= own
	}
	delete(s.topUps, m.id)
	s.take(m.amount - own)
}

// leave counts none of the wallet's top-ups as part of its stack, which is the worst case for the others.
func (s *split) leave(wallet string, paid int64) {
	won := paid - s.sure[wallet]
	for id, topUp := range s.topUps {
		if topUp.Wallet == wallet {
			won += topUp.Amount
			s.doubted += topUp.Amount
			s.doubtedIDs[id] = true
			delete(s.topUps, id)
		}
	}
	delete(s.sure, wallet)
	delete(s.contenders, wallet)
	if won >= 0 {
		s.take(won)
		return
	}
	s.undecided -= won
	for other, amount := range s.sure {
		if amount > 0 {
			s.contenders[other] = true
		}
	}
}

// take finds money that those at the table have lost. Any one of them may have lost all of it.
func (s *split) take(amount int64) {
	lacking := amount - s.undecided
	s.undecided -= amount
	if lacking <= 0 {
		return
	}
	for wallet, sure := range s.sure {
		if sure > 0 {
			cut := min(sure, lacking)
			s.sure[wallet] -= cut
			s.undecided += cut
			s.contenders[wallet] = true
		}
	}
	// What nobody had to lose must have come from top-ups that did reach their seats.
	seated := min(max(-s.undecided, 0), s.doubted)
	s.doubted -= seated
	s.undecided += seated
}

func (s *split) raiseRake(least int64) {
	if least > s.rake {
		s.take(least - s.rake)
		s.rake = least
	}
}

// decide gives the undecided money to its only contender or, if all have left, to the house.
func (s *split) decide(raked bool) {
	switch {
	case s.undecided < 0:
		// More was paid than the table had, so none of this is to be believed.
		*s = split{}
	case len(s.contenders) == 1:
		for wallet := range s.contenders {
			s.sure[wallet] += s.undecided
		}
		s.undecided = 0
	case len(s.contenders) == 0 && raked:
		s.rake, s.undecided = s.rake+s.undecided, 0
	}
}
