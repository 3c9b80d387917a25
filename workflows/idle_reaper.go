package workflows

import (
	"time"

	"go.temporal.io/sdk/workflow"

	"github.com/pitboss-poker/pitboss/internal/table"
)

// The activities of [IdleReaper].
const (
	// ListIdleActivity takes a [PageRequest] and returns an [IdlePage].
	ListIdleActivity = "ListIdle"
	// ReapActivity takes a [ReapOrders] and returns a [Tally] of reap reasons.
	ReapActivity = "Reap"
)

const (
	// cleanVerdictLife spares the bank a probe of every parked table at every sweep.
	cleanVerdictLife = 6 * time.Hour
	// frozenLobbyWait is short, since the bots held at a frozen or stuck lobby table cannot play elsewhere.
	frozenLobbyWait = 5 * time.Minute
)

// The values of reap.reason for what the reaper orders. A probe that finds a pool wrong escapes
// its table as ReapBroken.
const (
	ReapEmpty     = table.ReasonIdle
	ReapAbandoned = "abandoned"
	ReapBroken    = "broken_divergent"
	ReapFrozen    = "frozen_unattended"
	ReapStuck     = table.ReasonStuck
)

// PageRequest asks for the tables after an id.
type PageRequest struct {
	After string `json:"after"`
}

// IdlePage is some of the tables that may be due, with the thresholds in force.
type IdlePage struct {
	// Now is by PostgreSQL's clock, like the tables' times.
	Now             time.Time     `json:"now,omitzero"`
	EmptyClose      time.Duration `json:"empty_close"`
	AbandonedEscape time.Duration `json:"abandoned_escape"`
	Tables          []IdleTable   `json:"tables"`
}

// IdleTable is a poker table with no tournament, escape or fresh deposit in flight.
type IdleTable struct {
	ID           string    `json:"id"`
	LastActivity time.Time `json:"last_activity"`
	CleanAt      time.Time `json:"clean_at,omitzero"`
	StuckSince   time.Time `json:"stuck_since,omitzero"`
	Funded       bool      `json:"funded,omitempty"`
	Frozen       bool      `json:"frozen,omitempty"`
	Lobby        bool      `json:"lobby,omitempty"`
}

// ReapOrders are the reaper's decisions on one page.
type ReapOrders struct {
	Now    time.Time   `json:"now"`
	Orders []ReapOrder `json:"orders"`
}

// ReapOrder is to close a table if its reason is ReapEmpty, to probe it if that is ReapBroken, and
// otherwise to escape it.
type ReapOrder struct {
	TableID string         `json:"table_id"`
	Reason  string         `json:"reason"`
	Idle    table.Idleness `json:"idle"`
}

// IdleReaper is one sweep that brings abandoned tables to a conclusion.
func IdleReaper(ctx workflow.Context, progress Sweep) (Tally, error) {
	return sweep(ctx, progress, func(ctx workflow.Context, after string) (acting workflow.Future, next string, err error) {
		batch := ReapOrders{Now: workflow.Now(ctx)}
		page, err := call[IdlePage](ctx, ListIdleActivity, PageRequest{after})
		// Its first version knew neither the page's clock nor stuck tables.
		firstVersion := page.Now.IsZero() || workflow.GetVersion(ctx, "page-clock", workflow.DefaultVersion, 1) == workflow.DefaultVersion
		if !firstVersion {
			batch.Now = page.Now
		}
		for _, t := range page.Tables {
			if firstVersion {
				t.StuckSince = time.Time{}
			}
			if order, due := page.orderFor(t, batch.Now); due {
				batch.Orders = append(batch.Orders, order)
			}
		}
		if len(batch.Orders) > 0 {
			acting = workflow.ExecuteActivity(ctx, ReapActivity, batch)
		}
		if len(page.Tables) == SweepPageSize {
			next = page.Tables[SweepPageSize-1].ID
		}
		return acting, next, err
	})
}

// orderFor is the reaper's whole policy. Activity protects a table. An open socket protects it
// only until the deadline that applies to its money.
func (p IdlePage) orderFor(t IdleTable, now time.Time) (ReapOrder, bool) {
	const spareConnected, despiteConnections = true, false
	after := func(idle time.Duration, reason string, spare bool) (ReapOrder, bool) {
		before := now.Add(-idle)
		return ReapOrder{t.ID, reason, table.Idleness{Before: before, For: idle, Funded: t.Funded, SpareConnected: spare}}, t.LastActivity.Before(before)
	}
	stuckWait := p.EmptyClose
	if t.Lobby {
		stuckWait = frozenLobbyWait
	}
	if !t.StuckSince.IsZero() && now.Sub(t.StuckSince) > stuckWait {
		return after(stuckWait, ReapStuck, despiteConnections)
	}
	if order, due := after(frozenLobbyWait, ReapFrozen, despiteConnections); due && t.Frozen && t.Lobby {
		return order, true
	}
	if order, due := after(p.AbandonedEscape, ReapAbandoned, despiteConnections); due && t.Funded {
		return order, true
	}
	switch {
	case t.Funded && now.Sub(t.CleanAt) < cleanVerdictLife:
		return ReapOrder{}, false
	case t.Funded:
		return after(p.EmptyClose, ReapBroken, spareConnected)
	case t.Frozen:
		// Only an escape closes a frozen table.
		return after(p.EmptyClose, ReapFrozen, spareConnected)
	default:
		return after(p.EmptyClose, ReapEmpty, spareConnected)
	}
}
