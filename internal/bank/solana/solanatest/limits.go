package solanatest

import (
	"maps"
	"time"
)

// The limits of Solana's public endpoints, for each client.
const (
	LimitWindow        = 10 * time.Second
	MostCalls          = 100
	MostCallsOneMethod = 40
)

// meter counts a node's calls, and refuses those beyond its limits.
type meter struct {
	limited bool
	// refusal, unless it is 0, is the Retry-After with which every call is refused.
	refusal time.Duration
	// recent are the calls of the last LimitWindow.
	recent []timedCall
	Traffic
}

type timedCall struct {
	method string
	at     time.Time
}

// Traffic is the calls that a node has had, answered or not.
type Traffic struct {
	Calls    int
	ByMethod map[string]int
	// Refused is how many got a 429.
	Refused int
	// Busiest and BusiestOneMethod are the most in any [LimitWindow].
	Busiest, BusiestOneMethod int
}

// SetPublicLimits says whether the node answers 429 beyond the public endpoints' limits.
func (c *Chain) SetPublicLimits(limited bool) { defer c.lock()(); c.meter.limited = limited }

// RefuseCalls makes the node answer every call with 429 and that Retry-After. 0 ends it.
func (c *Chain) RefuseCalls(retryAfter time.Duration) { defer c.lock()(); c.meter.refusal = retryAfter }

// Traffic returns the calls since the chain's start, or since [Chain.ForgetTraffic].
func (c *Chain) Traffic() Traffic {
	defer c.lock()()
	traffic := c.meter.Traffic
	traffic.ByMethod = maps.Clone(traffic.ByMethod)
	return traffic
}

// ForgetTraffic starts the counts again, also those that the limits go by.
func (c *Chain) ForgetTraffic() {
	defer c.lock()()
	c.meter.Traffic = Traffic{}
	c.meter.recent = nil
}

// count records a call. If the call is refused, it returns how long the caller is told to wait.
func (m *meter) count(method string, now time.Time) (retryAfter time.Duration) {
	for len(m.recent) > 0 && now.Sub(m.recent[0].at) >= LimitWindow {
		m.recent = m.recent[1:]
	}
	m.recent = append(m.recent, timedCall{method, now})
	ofMethod := 0
	for _, call := range m.recent {
		if call.method == method {
			ofMethod++
		}
	}
	if m.ByMethod == nil {
		m.ByMethod = map[string]int{}
	}
	m.Calls++
	m.ByMethod[method]++
	m.Busiest = max(m.Busiest, len(m.recent))
	m.BusiestOneMethod = max(m.BusiestOneMethod, ofMethod)

	retryAfter = m.refusal
	if m.limited && (len(m.recent) > MostCalls || ofMethod > MostCallsOneMethod) {
		retryAfter = LimitWindow
	}
	if retryAfter > 0 {
		m.Refused++
	}
	return retryAfter
}
