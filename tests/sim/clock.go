package sim

import (
	"container/heap"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/pitboss-poker/pitboss/internal/holdem"
)

var dawn = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

// clock jumps from one event to the next. Those due at one instant keep their order.
type clock struct {
	now       time.Time
	agenda    agenda
	scheduled int
}

type event struct {
	at    time.Duration
	order int
	do    func()
}

type agenda []*event

func (a agenda) Len() int      { return len(a) }
func (a agenda) Swap(i, j int) { a[i], a[j] = a[j], a[i] }
func (a *agenda) Push(e any)   { *a = append(*a, e.(*event)) }

func (a agenda) Less(i, j int) bool {
	return a[i].at < a[j].at || a[i].at == a[j].at && a[i].order < a[j].order
}

func (a *agenda) Pop() any {
	last := (*a)[len(*a)-1]
	*a = (*a)[:len(*a)-1]
	return last
}

func (c *clock) after(wait time.Duration, do func()) {
	c.scheduled++
	heap.Push(&c.agenda, &event{c.now.Sub(dawn) + max(wait, 0), c.scheduled, do})
}

func (c *clock) every(period time.Duration, do func()) {
	c.after(period, func() {
		do()
		c.every(period, do)
	})
}

// runUntil lets the world go on until the goal is reached, which it looks at once a second. It
// gives up at the limit, and at the first violation.
func (w *world) runUntil(limit time.Duration, reached func() bool) {
	end, look := w.now.Add(limit), w.now.Add(time.Second)
	for w.now.Before(end) && !w.failed() {
		next := heap.Pop(&w.agenda).(*event)
		w.now = dawn.Add(next.at)
		next.do()
		if w.now.After(look) {
			if look = w.now.Add(time.Second); reached() {
				return
			}
		}
	}
}

func (w *world) odds(p float64) bool { return w.chance.Float64() < p }

// flaky says whether this one thing goes wrong.
func (w *world) flaky() bool { return w.phase == storm && w.odds(w.flakiness) }

func (w *world) upTo(longest time.Duration) time.Duration {
	return 1 + time.Duration(w.chance.Int64N(int64(longest)))
}

func pick[T any](w *world, choices ...T) T { return choices[w.chance.IntN(len(choices))] }

// ID implements [table.Entropy].
func (w *world) ID() string {
	w.ids++
	return "id-" + strconv.Itoa(w.ids)
}

// Deck implements [table.Entropy].
func (w *world) Deck() holdem.Deck {
	deck := holdem.StackedDeck(nil, nil)
	w.chance.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	return deck
}

// trace writes its subject as JSON, which unlike %v has no addresses in it.
func (w *world) trace(who, verb string, subject any) {
	if w.Trace == nil {
		return
	}
	text, err := json.Marshal(subject)
	if err != nil {
		panic(err)
	}
	kind := fmt.Sprintf("%T ", subject)
	if _, isFrame := subject.(json.RawMessage); isFrame || subject == nil {
		kind = ""
	}
	_, _ = fmt.Fprintf(w.Trace, "%s %s %s %s%s\n", w.now.Format("15:04:05.000"), who, verb, kind, text)
}
