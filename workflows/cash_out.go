package workflows

import (
	"go.temporal.io/sdk/workflow"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// The activities of [CashOut].
const (
	// PayCashOutActivity takes the [Subject] of a seat, and returns the [bank.State] once it is settled.
	PayCashOutActivity = "PayCashOut"
	// SetAsideCashOutActivity takes the same, and moves the stack to its owner's claims.
	SetAsideCashOutActivity = "SetAsideCashOut"
	// SettleCashOutActivity takes a [Settlement], and frees the seat.
	SettleCashOutActivity = "SettleCashOut"
)

// Settlement is a cash-out whose money has left the pool.
type Settlement struct {
	SeatID  string `json:"seat_id"`
	AsClaim bool   `json:"as_claim"`
}

// CashOut pays a seat's stack once, and then frees the seat. If the bank cannot pay the player,
// the stack becomes a claim, so that the seat and the table do not wait for them.
func CashOut(ctx workflow.Context, seat Subject) (Conclusion, error) {
	ctx = persistently(ctx)
	state, err := call[bank.State](ctx, PayCashOutActivity, seat)
	if err != nil {
		return Conclusion{}, err
	}
	if state == bank.Cancelled {
		return Conclusion{"escaped"}, nil // Only an escape calls one off, and it took the stack into its split.
	}
	if state == bank.Final {
		return Conclusion{"paid"}, do(ctx, SettleCashOutActivity, Settlement{SeatID: seat.ID})
	}
	if err := do(ctx, SetAsideCashOutActivity, seat); err != nil {
		return Conclusion{}, err
	}
	return Conclusion{"claimed"}, do(ctx, SettleCashOutActivity, Settlement{SeatID: seat.ID, AsClaim: true})
}
