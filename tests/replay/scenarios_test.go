package replay_test

import (
	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/banktest"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

// scenario takes a workflow down one branch.
type scenario struct {
	workflow, name string
	// ends is some text of the workflow's result or error.
	ends     string
	settings []string
	play     func(*stage)
}

// Without these, every window lasts an hour.
var (
	shortReservation = []string{"PITBOSS_RESERVATION_TTL=3s"}
	shortRebuy       = []string{"PITBOSS_BUST_REBUY_WINDOW=3s"}
	shortDisconnect  = []string{"PITBOSS_DISCONNECT_WINDOW=3s"}
)

var scenarios = []scenario{
	{"SeatReservation", "seated", "seated", nil, func(s *stage) {
		p := s.reserved()
		s.sleeping()
		p.Deposit(buyIn)
	}},
	{"SeatReservation", "expired", "expired", shortReservation, func(s *stage) {
		s.gate.Open()
		s.reserved()
	}},
	{"SeatReservation", "extended-then-expired", "expired", shortReservation, func(s *stage) {
		s.promising(s.reserved())
		s.gate.Open()
	}},
	{"SeatReservation", "released-by-restart", "withdrawn", nil, func(s *stage) {
		s.reserved()
		s.sleeping()
		s.RestartGateway()
	}},

	{"DisconnectWindow", "reconnected", "reconnected", nil, func(s *stage) {
		p := s.seated()
		p.Close()
		s.sleeping()
		p.Connect()
	}},
	{"DisconnectWindow", "expired", "expired", shortDisconnect, func(s *stage) {
		s.gate.Open()
		s.seated().Close()
	}},
	{"DisconnectWindow", "shared", `"expired":1,"reconnected":1`, nil, func(s *stage) {
		p := s.seated()
		s.BuyIn(s.table, 1, buyIn)
		s.RestartGateway("PITBOSS_DISCONNECT_WINDOW=5s")
		s.sleeping()
		p.Connect()
		s.gate.Open()
	}},

	{"BustRebuyWindow", "reseated", "seated", nil, func(s *stage) {
		p := s.busted()
		s.sleeping()
		p.Deposit(buyIn)
	}},
	{"BustRebuyWindow", "expired-after-retries", "expired", shortRebuy, func(s *stage) {
		s.busted()
		s.gate.AwaitRefusals(2)
		s.gate.Open()
	}},
	{"BustRebuyWindow", "rearmed-then-reseated", "seated", shortRebuy, func(s *stage) {
		p := s.busted()
		confirming := s.paying(p)
		s.gate.PassOne()
		harness.Next[*protocol.BustRebuyWindow](p.Socket)
		confirming.Lift()
	}},

	{"Deposit", "credited", "credited", nil, func(s *stage) { s.seated() }},
	{"Deposit", "seen-then-credited", "credited", nil, func(s *stage) { s.paying(s.reserved()).Lift() }},
	{"Deposit", "reorganised-then-credited", "credited", nil, func(s *stage) {
		confirming := s.paying(s.reserved())
		reorg := s.bank.HoldWaiting(banktest.Match{})
		s.awaitIntent(table.IntentPending)
		reorg.Lift()
		s.awaitIntent(table.IntentSeen)
		confirming.Lift()
	}},
	{"Deposit", "refused", "failed", nil, func(s *stage) {
		s.bank.Refuse(banktest.Match{})
		s.reserved().Deposit(buyIn)
	}},
	{"Deposit", "expired", "failed", nil, func(s *stage) {
		s.promising(s.reserved())
		s.hurryDeposit("9 seconds")
	}},
	{"Deposit", "started-after-its-deadline", "failed", nil, func(s *stage) {
		s.promising(s.reserved())
		s.hurryDeposit("0 seconds")
	}},
	{"Deposit", "orphaned", "claimed", nil, func(s *stage) { s.orphan() }},

	{"CashOut", "paid", "paid", nil, func(s *stage) { s.seated().Send(&protocol.LeaveTable{}) }},
	{"CashOut", "refused", "claimed", nil, func(s *stage) {
		s.bank.Refuse(banktest.Match{Kind: bank.CashOut})
		s.seated().Send(&protocol.LeaveTable{})
	}},

	{"Claim", "paid", "paid", nil, (*stage).redeemOrphan},
	{"Claim", "refused", "claimable", nil, func(s *stage) {
		s.bank.Refuse(banktest.Match{Kind: bank.PayClaim})
		s.redeemOrphan()
	}},

	{"CheckPool", "verdict", `"pool":500`, nil, func(s *stage) {
		s.seated()
		s.freezeAndUnfreeze()
	}},
	{"CheckPool", "no-verdict", "injected", nil, func(s *stage) {
		s.bank.Fail(banktest.Match{})
		s.freezeAndUnfreeze()
	}},
}
