package faultynode

import (
	"net/http"
	"strconv"
)

// Faults say how a node differs from a perfect one.
type Faults struct {
	// Down answers with status 503.
	Down bool
	// Limit refuses every call. RetryAfter is the seconds that the refusal asks for, if any.
	Limit      Limit
	RetryAfter int

	// Lag is how many blocks the node is behind, in its latest block and in its final one.
	Lag int64
	// Balanced has half of the requests, at random, go to another node, which does not lag.
	Balanced bool
	// PrunedBelow is the first block that the node still has. As with Reth, block 0 goes too.
	PrunedBelow int64
	// PrunedAsNull answers for a pruned block with null, in place of error 4444.
	PrunedAsNull bool
	// States is for how many blocks below its latest the node has the state, or 0 for all. Geth has 128.
	States int64
	// LogRange is how many blocks eth_getLogs may search, or 0 for any number.
	LogRange int64

	// DropSends takes transactions, and loses them.
	DropSends bool
	// OldNethermind reports a revert as Nethermind did in the autumn of 2025.
	OldNethermind bool
}

// Limit is a way in which providers refuse a caller who has asked too much.
type Limit int

// The last two answer with status 200, and refuse each call inside the answer.
const (
	NoLimit Limit = iota
	// Status429 is for too many calls a second, and Status402 for Infura's daily credits being used up.
	Status429
	Status402
	AlchemyLimit
	InfuraLimit
)

// refuseWithStatus reports whether it has answered.
func (f Faults) refuseWithStatus(out http.ResponseWriter) bool {
	var status int
	switch {
	case f.Down:
		status = http.StatusServiceUnavailable
	case f.Limit == Status429:
		status = http.StatusTooManyRequests
	case f.Limit == Status402:
		status = http.StatusPaymentRequired
	default:
		return false
	}
	if f.RetryAfter > 0 {
		out.Header().Set("Retry-After", strconv.Itoa(f.RetryAfter))
	}
	http.Error(out, http.StatusText(status), status)
	return true
}

func (f Faults) refusal() error {
	switch f.Limit {
	case AlchemyLimit:
		return Error{Code: 429, Message: "Your app has exceeded its compute units per second capacity."}
	case InfuraLimit:
		rate := map[string]any{"allowed_rps": 10, "backoff_seconds": f.RetryAfter, "current_rps": 13}
		return Error{Code: -32005, Message: "project ID request rate exceeded", Data: map[string]any{"rate": rate}}
	default:
		return nil
	}
}

// asOldNethermind has the default code for a revert, and gives its data to eth_call alone.
func asOldNethermind(method string, failure Error) error {
	const codeReverted = 3
	if failure.Code != codeReverted {
		return failure
	}
	old := Error{Code: codeDefault, Message: "execution reverted"}
	if method == "eth_call" {
		old.Data = failure.Data
	}
	return old
}
