// Package chaos_test breaks real processes under load, and judges them by what their clients are
// told and by what is stored. docs/testing.md describes it.
package chaos_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/tests/checks"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

var (
	seed   = flag.Uint64("seed", 1, "draws the schedule of faults, and the players' habits")
	faults = flag.Int("faults", 10, "how many faults to inject at least")
	only   = flag.String("only", "", "a regular expression for the kinds of fault and the crash points to use")
)

const (
	handsPerFault = 10
	// lag is how long something may be overdue before the faults wait for it to conclude.
	lag = 20 * time.Second
)

// long reports whether the run holds tournaments, arms every crash point, and must meet every kind of event.
func long() bool { return *faults >= 200 }

// run is used by the test's goroutine alone, apart from the witness.
type run struct {
	*cluster
	t       *testing.T
	witness *checks.Witness
	books   *books
	jammer  *jammer
	began   time.Time

	dice   *rand.Rand
	wanted *regexp.Regexp
	kinds  []fault
	deck   []fault
	points crashPoints
	mends  []mend
	// injected counts the faults that took effect, by kind.
	injected map[string]int
	total    int
}

func TestChaos(t *testing.T) {
	r := &run{
		t: t, witness: checks.New(), dice: rand.New(rand.NewPCG(*seed, 0)),
		wanted: regexp.MustCompile(*only), injected: map[string]int{},
	}
	r.cluster = startCluster(t)
	r.books, r.began = openBooks(t, r.databaseURL, r.witness), time.Now()
	r.jammer = newJammer(t, r.cluster, r.books)
	r.kinds, r.points = r.faultKinds(), r.drawCrashPoints()
	r.deck = r.firstDeck()
	t.Cleanup(func() { t.Log(r.summary()) })

	var auditor sync.WaitGroup
	auditor.Go(func() { r.books.auditUntilDone(t.Context()) })
	t.Cleanup(auditor.Wait)
	crowd := startCrowd(t, r.cluster, r.witness, r.jammer)
	r.awaitNone(checks.Progress, kindsWithoutAHand)

	r.storm(crowd)

	r.note("the faults are over")
	crowd.settle()
	r.awaitNone(checks.Progress, playersWithoutAHand, time.Now())
	r.awaitNone(checks.Conclusion, unfinishedTournaments)
	r.awaitNone(checks.Progress, parkedSeats)

	r.note("the players vanish")
	crowd.vanish()
	r.awaitNone(checks.Conclusion, overdue, time.Now())
	r.awaitNone(checks.Conclusion, leftOver)
	r.conclude()
}

// storm injects rounds of overlapping faults. Play must resume after each, so that the next has
// something to break, and a slow machine gets the same faults at a slower pace.
func (r *run) storm(crowd *crowd) {
	for r.total < *faults || !r.points.essentialsReached() {
		require.Less(r.t, r.total, 10**faults, "these crash points are never reached: %s", r.points.unreached())
		r.armCrashPoints()
		r.injectRound()
		r.await(checks.Progress, func() string { return unless(len(r.mends) == 0, "a fault has not ended") })
		r.await(checks.Progress, r.unready)
		floor := max(r.witness.Hands()+1, handsPerFault*r.total)
		r.await(checks.Progress, func() string { return unless(r.witness.Hands() >= floor, "play has not resumed") })
		crowd.backlog.Store(true)
		r.awaitNone(checks.Conclusion, overdue, time.Now().Add(-lag))
		crowd.backlog.Store(false)
	}
	r.disarmCrashPoints()
	r.await(checks.WayOut, r.jammer.awaited)
}

func (r *run) conclude() {
	ctx, cancel := context.WithTimeout(r.t.Context(), harness.Patience)
	defer cancel()
	require.NoError(r.t, r.books.audit(ctx))
	require.NoError(r.t, r.books.judgeDeals(ctx))
	require.NoError(r.t, r.witness.Conclude(ledger{ctx, r.books.pool}, handsPerFault**faults))
	for _, n := range r.nodes() {
		for _, line := range regexp.MustCompile(`.*("alarm":|panic).*`).FindAllString(n.Log(), -1) {
			// Temporal takes a workflow task that was paused for a deadlock, and runs it again.
			if !strings.Contains(line, "[TMPRL1101]") && !r.witness.Alarmed(r.books.alarmedTable(line)) {
				r.witness.Report(health, "%s logged %s", n.name, line)
			}
		}
	}
	r.requireSound()
	if !long() || *only != "" {
		return
	}
	for _, kind := range r.kinds {
		require.NotZero(r.t, r.injected[kind.name], "the run never got to %s", kind.name)
	}
	for event, count := range r.books.events() {
		require.NotZero(r.t, count, "the run proves nothing about %s", event)
	}
}

// await supervises the cluster until nothing is lacking. What still is after [harness.Patience]
// breaks the property.
func (r *run) await(property checks.Property, lacking func() string) {
	r.t.Helper()
	for deadline := time.Now().Add(harness.Patience); ; time.Sleep(20 * time.Millisecond) {
		r.strikeAtCrashPoints()
		r.mendWhatIsDue()
		r.supervise()
		what := lacking()
		if what != "" && time.Now().After(deadline) {
			r.witness.Report(property, "after %s, %s", harness.Patience, what)
		}
		if r.requireSound(); what == "" {
			return
		}
	}
}

// awaitNone waits until a query finds nothing. Patience starts over whenever it finds less than ever.
func (r *run) awaitNone(property checks.Property, query string, args ...any) {
	r.t.Helper()
	for least := math.MaxInt; least > 0; {
		var what string
		var asked time.Time
		r.await(property, func() string {
			if time.Since(asked) < 250*time.Millisecond {
				return what
			}
			found, err := r.books.find(query, args...)
			if what, asked = strings.Join(found, "; "), time.Now(); err != nil {
				what = fmt.Sprint("the database cannot be read: ", err)
			} else if len(found) < least {
				what, least = "", len(found)
			}
			return what
		})
	}
}

func unless(done bool, lacking string) string {
	if done {
		return ""
	}
	return lacking
}

func (r *run) requireSound() {
	r.t.Helper()
	if err := r.witness.Err(); err != nil {
		r.t.Fatalf("%v\nFor the same schedule, with the logs kept:\n\tmake chaos SEED=%d FAULTS=%d", err, *seed, *faults)
	}
}

func (r *run) note(format string, args ...any) {
	r.t.Helper()
	r.t.Logf("%s %s", time.Now().Format(clock), fmt.Sprintf(format, args...))
}

const clock = "15:04:05.000"

func (r *run) summary() string {
	lines := []string{fmt.Sprintf("seed %d: %d faults, %d results told and %d audits in %s",
		*seed, r.total, r.witness.Hands(), r.books.audits.Load(), time.Since(r.began).Round(time.Second))}
	for _, counts := range []map[string]int{r.injected, r.books.events()} {
		for _, name := range slices.Sorted(maps.Keys(counts)) {
			lines = append(lines, fmt.Sprintf("%6d  %s", counts[name], name))
		}
	}
	return strings.Join(append(lines, fmt.Sprintf("%d crash points were hit; not reached: %s", len(r.points.reached), r.points.unreached())), "\n")
}
