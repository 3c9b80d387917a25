package solana_test

import (
	"bytes"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/bank/solana"
)

// Between two calls to its node the bank makes at most one write for an operation, and a worker that
// starts has nothing but the database. So dying just before and just after each call covers every
// state that a kill can leave.
func TestCrashAtEveryStep(t *testing.T) {
	all := map[string]func(*rig){}
	for _, kind := range []bank.Kind{bank.CashOut, bank.PayClaim} {
		all[string(kind)+", with a quick restart"] = func(r *rig) { crashAtEveryStep(r, kind, func() {}) }
		all[string(kind)+", with a restart after the blockhash expired"] = func(r *rig) { crashAtEveryStep(r, kind, r.chain.ExpireBlockhashes) }
	}
	scenarios(t, all)
}

func crashAtEveryStep(r *rig, kind bank.Kind, downtime func()) {
	r.deposit(r.alice, 200)
	r.carryOut(r.op(bank.SetAside, r.alice, 100))
	var paid, landedBeforeCrash int64
	for survived := false; !survived; {
		op := r.op(kind, r.alice, 1)
		survived = r.liveFor(paid+1, func(ctx context.Context, worker *solana.Bank) {
			// A whole life: signed and lost, sent again and lost, expired, signed again, landed, final.
			for _, then := range []func(){func() {}, r.chain.ExpireBlockhashes, func() { r.chain.DropSends(false) }, r.chain.Finalize, func() {}} {
				if _, err := worker.Advance(ctx, op); err != nil {
					require.Error(r.t, ctx.Err(), "%v", err)
					return
				}
				then()
			}
		})
		if r.token.Balance(r.alice.Address) > (rich-200+paid)*chip && !survived {
			landedBeforeCrash++
		}

		downtime()
		r.bank = r.worker(nil)
		_, err := r.bank.Advance(r.ctx, op)
		require.NoError(r.t, err)
		r.carryOut(op)
		for _, sent := range r.chain.Sent() {
			require.False(r.t, r.chain.Deliver(r.t, sent), "a transaction could still land after step %d", paid+1)
		}
		paid++
		r.walletIs(r.alice, rich-200+paid)
	}
	require.Positive(r.t, landedBeforeCrash)
	if kind == bank.CashOut {
		r.poolIs(100 - paid)
		r.redeem(r.alice, 100)
	} else {
		r.poolIs(100)
		r.redeem(r.alice, 100-paid)
	}
}

// onlyLooks matches the calls that the bank follows with another before it writes anything.
var onlyLooks = regexp.MustCompile(`"get(Health|GenesisHash|Slot|EpochInfo|AccountInfo|BlocksWithLimit|Block)"`)

// liveFor runs a worker, with its sends dropped at first, until it has taken that many steps. Each
// call to the node but onlyLooks is two: its request arrives, and its answer does.
func (r *rig) liveFor(steps int64, work func(context.Context, *solana.Bank)) (survived bool) {
	ctx, kill := context.WithCancel(r.ctx)
	defer kill()
	var taken atomic.Int64
	alive := func(call []byte) bool {
		if !onlyLooks.Match(call) && taken.Add(1) >= steps {
			kill()
		}
		return ctx.Err() == nil
	}
	wire := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		call, err := io.ReadAll(request.Body)
		if err != nil || !alive(call) {
			return
		}
		response, err := http.Post(r.chain.URL, "application/json", bytes.NewReader(call))
		if err != nil {
			r.t.Error(err)
			return
		}
		defer response.Body.Close()
		if alive(call) {
			_, _ = io.Copy(w, response.Body)
		}
	}))
	r.chain.DropSends(true)
	work(ctx, r.worker(func(c *solana.Config) { c.URL = wire.URL }))
	wire.Close()
	r.chain.DropSends(false)
	return ctx.Err() == nil
}
