package table

import (
	"github.com/pitboss-poker/pitboss/internal/holdem"
	"github.com/pitboss-poker/pitboss/protocol"
)

func cardNames(cards []holdem.Card) []string {
	names := make([]string, len(cards))
	for i, card := range cards {
		names[i] = card.String()
	}
	return names
}

func communityCards(board []holdem.Card) *protocol.CommunityCards {
	const flopCards = 3
	street := holdem.Flop + holdem.Street(len(board)-flopCards)
	return &protocol.CommunityCards{Street: street.String(), Cards: cardNames(board)}
}

// raiseTotal is the wire's amount, which only a raise has.
func raiseTotal(move holdem.Move) *int64 {
	if move.Kind != holdem.Raise {
		return nil
	}
	return &move.To
}

func playerAction(name string, move holdem.Move) *protocol.PlayerAction {
	pot, stack := move.PotBefore+move.Paid, move.StackBefore-move.Paid
	event := &protocol.PlayerAction{
		Seat: move.Seat, Name: name, Action: protocol.ActionKind(move.Kind.String()),
		Amount: raiseTotal(move), AmountMode: "incremental", ActedStreet: move.Street.String(),
		ContributionDelta: move.Paid, PotBefore: move.PotBefore, PotAfter: pot, Pot: pot,
		StackBefore: move.StackBefore, StackAfter: stack, Stack: stack,
		PlayerStackBefore: move.StackBefore, PlayerStackAfter: stack,
	}
	if event.Amount != nil {
		event.AmountMode = "to_total"
	}
	if move.ToCall > 0 {
		event.ToCallBefore = &move.ToCall
	}
	return event
}

// Result is the hand's hand_result, without an envelope.
func (h *PlayedHand) Result() *protocol.HandResult {
	result := &protocol.HandResult{
		FinalStacks: map[int]int64{}, ShownCards: map[int][]string{}, Actions: []protocol.PastAction{},
		PotKind: "transferable", OutcomeKind: "win", Board: cardNames(h.Record.Board), Rake: h.Record.Rake,
	}
	for _, o := range h.Record.Outcomes {
		profit := o.EndStack - o.StartStack
		result.FinalStacks[o.Seat] = o.EndStack
		result.TotalPot += o.Contributed
		result.Pot += max(0, profit)
		winner := protocol.Winner{Seat: o.Seat, Name: h.Names[o.Seat], Stack: o.EndStack, Amount: profit}
		if o.Shown {
			result.ShownCards[o.Seat], winner.HandDescription = cardNames(o.Hole[:]), new(o.Category.String())
		}
		if o.Won > 0 {
			result.Winners = append(result.Winners, winner)
			result.Payouts = append(result.Payouts, protocol.Payout{Seat: o.Seat, Amount: o.Won})
		}
	}
	result.TransferablePot = result.Pot
	if len(result.Winners) > 1 {
		result.OutcomeKind = "multiple_winners"
	}
	for _, move := range h.Record.Moves {
		result.Actions = append(result.Actions, protocol.PastAction{
			Seat: move.Seat, Action: protocol.ActionKind(move.Kind.String()), Amount: raiseTotal(move), Street: move.Street.String(),
			Reason: move.Reason,
		})
	}
	for _, pot := range h.Record.Pots {
		entry := protocol.Pot{Amount: pot.Amount, EligibleSeats: pot.Eligible}
		for _, share := range pot.Shares {
			entry.Payouts = append(entry.Payouts, protocol.Payout{Seat: share.Seat, Amount: share.Amount})
		}
		result.Pots = append(result.Pots, entry)
	}
	return result
}

// SeenFrom is the hand as it stands in the history of the player who held that seat.
func (h *PlayedHand) SeenFrom(seat int) protocol.PastHand {
	result, config := h.Result(), h.Record.Config
	past := protocol.PastHand{
		HandID: protocol.HandID(h.ID), TableID: h.TableID, HandNumber: h.Number, StartedAt: protocol.At(h.StartedAt),
		Seat: seat, DealerSeat: config.Button, SmallBlind: config.SmallBlind, BigBlind: config.BigBlind,
		NumPlayers: len(config.Players), Board: result.Board, PotTotal: result.TotalPot, ShownCards: result.ShownCards,
		AllActions: []protocol.HistoryAction{},
	}
	for i, o := range h.Record.Outcomes {
		forced := config.Forced(config.Players[i])
		past.Players = append(past.Players, protocol.PastPlayer{
			Seat: o.Seat, Name: h.Names[o.Seat], StackStart: o.StartStack, Ante: forced.Ante + forced.Dead, Blind: forced.Blind, Profit: o.EndStack - o.StartStack,
		})
		if o.Seat == seat {
			past.StackStart, past.Profit, past.HoleCards = o.StartStack, o.EndStack-o.StartStack, cardNames(o.Hole[:])
		}
	}
	for _, winner := range result.Winners {
		past.Winners = append(past.Winners, protocol.PastWinner{Seat: winner.Seat, Name: winner.Name})
	}
	for i, action := range result.Actions {
		entry := protocol.HistoryAction{
			Seat: action.Seat, Action: action.Action, ActedStreet: action.Street, Street: holdem.Showdown.String(),
			ContributionDelta: h.Record.Moves[i].Paid, SequenceInHand: i + 1, Reason: action.Reason,
		}
		if action.Amount != nil {
			entry.Amount = *action.Amount
		}
		if i+1 < len(result.Actions) {
			entry.Street = result.Actions[i+1].Street
		}
		past.AllActions = append(past.AllActions, entry)
	}
	return past
}
