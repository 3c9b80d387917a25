package chaos_test

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/crashpoint"
)

const armedEachRound = 6

// essential are the commits and calls on both sides of which even a short run must crash.
var essential = []string{"RecordHands", "bank.Advance.deposit"}

// crashPoints are armed a few at a time, and stay armed until they are reached, so that the rare
// ones are hit too.
type crashPoints struct {
	// waiting are yet to be armed.
	waiting, armed, reached []string
	essential               []string
	// dice are apart from the schedule's, which must not depend on when a point is reached.
	dice *rand.Rand
}

func (r *run) drawCrashPoints() crashPoints {
	sides := func(names []string) (points []string) {
		for _, name := range names {
			points = append(points, crashpoint.Before+name, crashpoint.After+name)
		}
		return shuffled(r.dice, slices.DeleteFunc(points, func(point string) bool { return !r.wanted.MatchString(point) }))
	}
	p := crashPoints{essential: sides(essential), dice: rand.New(rand.NewPCG(*seed, 1))}
	p.waiting = slices.Clone(p.essential)
	if long() || *only != "" {
		rest := slices.DeleteFunc(append(writingQueries(r.t), bankCalls()...), func(name string) bool { return slices.Contains(essential, name) })
		p.waiting = append(p.waiting, sides(rest)...)
	}
	return p
}

// writingQueries reads the store's source, so that a new commit gets its crash points unasked.
func writingQueries(t *testing.T) (names []string) {
	files, err := filepath.Glob(filepath.Join(root, "internal", "store", "queries", "*.sql"))
	require.NoError(t, err)
	writes := regexp.MustCompile(`INSERT INTO|DELETE FROM|UPDATE \w+( \w+)?\s+SET`)
	ofAChain := regexp.MustCompile(`/(chains|evm|solana|wallets)\.sql$`).MatchString
	for _, file := range slices.DeleteFunc(files, ofAChain) {
		source, err := os.ReadFile(file)
		require.NoError(t, err)
		for _, query := range strings.Split(string(source), "-- name: ") {
			if writes.MatchString(query) {
				names = append(names, strings.Fields(query)[0])
			}
		}
	}
	require.Contains(t, names, "RecordHands")
	return names
}

func bankCalls() []string {
	calls := []string{"bank.Read"}
	add := func(method string, kinds ...bank.Kind) {
		for _, kind := range kinds {
			calls = append(calls, "bank."+method+"."+string(kind))
		}
	}
	add("Advance", bank.Deposit, bank.CashOut, bank.SetAside, bank.PayClaim, bank.Escape, bank.CollectRake, bank.CloseTable)
	add("Status", bank.Deposit, bank.CashOut, bank.SetAside)
	add("Cancel", bank.Deposit, bank.CashOut, bank.SetAside)
	return calls
}

func (r *run) armCrashPoints() {
	p := &r.points
	count := min(armedEachRound, len(p.waiting))
	for _, point := range p.waiting[:count] {
		require.NoError(r.t, os.WriteFile(filepath.Join(r.crashFolder, point), nil, 0o600))
	}
	p.armed, p.waiting = append(p.armed, p.waiting[:count]...), p.waiting[count:]
}

// strikeAtCrashPoints kills each process that waits at a point, or now and then pauses it there
// for longer than its lease.
func (r *run) strikeAtCrashPoints() {
	held, err := filepath.Glob(filepath.Join(r.crashFolder, "*@*"))
	require.NoError(r.t, err)
	p, nodes := &r.points, r.nodes()
	for _, path := range held {
		point, pid, _ := strings.Cut(filepath.Base(path), "@")
		kind, strike, lasting := "kill at a crash point", r.kill, between(p.dice, 0, lease/2)
		if !slices.Contains(p.essential, point) && p.dice.IntN(5) == 0 {
			kind, strike, lasting = "pause at a crash point", r.pause, outage
		}
		i := slices.IndexFunc(nodes, func(n *node) bool { return strconv.Itoa(n.PID()) == pid })
		p.armed = slices.DeleteFunc(p.armed, func(other string) bool { return other == point })
		if i >= 0 && strike(nodes[i], lasting) {
			p.reached = append(p.reached, point)
			r.count(kind, nodes[i].name+", "+point, lasting)
			if *only != "" {
				p.waiting = append(p.waiting, point) // A narrowed run hits its points again and again.
			}
		} else {
			p.waiting = append(p.waiting, point) // Another fault got there first.
		}
		require.NoError(r.t, os.Remove(path))
	}
}

func (r *run) disarmCrashPoints() {
	for _, point := range r.points.armed {
		_ = os.Remove(filepath.Join(r.crashFolder, point)) // It may have been reached just now.
	}
}

func (p *crashPoints) essentialsReached() bool {
	return !slices.ContainsFunc(p.essential, func(point string) bool { return !slices.Contains(p.reached, point) })
}

func (p *crashPoints) unreached() []string {
	return slices.Sorted(slices.Values(slices.Concat(p.armed, p.waiting)))
}
