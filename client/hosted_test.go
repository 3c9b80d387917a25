package client

import (
	"strings"
	"testing"

	"github.com/pitboss-poker/pitboss/protocol"
)

func TestBadHostedSeatingNamesItsField(t *testing.T) {
	for want, seating := range map[string]Hosted{
		"TableID":    {BuyIn: 100},
		"buy-in":     {TableID: "t1"},
		"TopUpBelow": {TableID: "t1", BuyIn: 100, TopUpBelow: 101},
		"advisor":    {TableID: "t1", BuyIn: 100, Advisor: "two\nlines"},
	} {
		if _, err := seating.start(); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error about %s", err, want)
		}
	}
}

// The answer to a deposit has no table_seq, so it can overtake frames that still show no chips.
func TestOnlyTheTablesWordAfterACreditBringsAnotherDeposit(t *testing.T) {
	h, err := Hosted{TableID: "t1", BuyIn: 100}.start()
	equal(t, "start", err, nil)
	hear := func(m protocol.Message) protocol.Message {
		equal(t, "failure", h.observe(m), nil)
		return h.request()
	}
	reserved := &protocol.SeatReserved{Seat: 1}
	first := hear(reserved).(*protocol.Deposit)
	equal[protocol.Message](t, "while frozen", hear(&protocol.Error{Code: protocol.CodeTableFrozen, RequestID: first.RequestID}), first)
	equal[protocol.Message](t, "after the credit", hear(&protocol.DepositCredited{RequestID: first.RequestID}), sitIn)
	equal[protocol.Message](t, "after a stale frame", hear(reserved), sitIn)
	second := hear(&protocol.Error{Code: protocol.CodeNoChips}).(*protocol.Deposit)
	equal(t, "a new request id", second.RequestID != first.RequestID, true)
}
