package evm_test

import (
	"encoding/json"
	"errors"
	"math/big"
	"net/http"
	"net/http/httptest"
	"sync"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
)

// request is one JSON-RPC request on its way to anvil.
type request struct {
	ID     json.RawMessage
	Method string
	Params []any
}

// middleware answers a request, with or without forwarding it. Requests reach it one at a time.
type middleware func(r *request, forward func() (any, error)) (any, error)

// behind restarts the bank behind a proxy, which makes anvil behave as other nodes do.
func (w *world) behind(handle middleware) *httptest.Server {
	var turn sync.Mutex
	chain := w.chain
	server := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, in *http.Request) {
		var batch []request
		if err := json.NewDecoder(in.Body).Decode(&batch); err != nil {
			http.Error(out, err.Error(), http.StatusBadRequest)
			return
		}
		turn.Lock()
		defer turn.Unlock()
		answers := make([]map[string]any, len(batch))
		for i, r := range batch {
			result, err := handle(&r, func() (any, error) {
				var result json.RawMessage
				err := chain.Call(w.ctx, &result, r.Method, r.Params...)
				return result, err
			})
			answers[i] = map[string]any{"jsonrpc": "2.0", "id": r.ID}
			if err != nil {
				answers[i]["error"] = errorObject(err)
			} else {
				answers[i]["result"] = result
			}
		}
		_ = json.NewEncoder(out).Encode(answers) // The bank may have hung up.
	}))
	w.t.Cleanup(server.Close)
	w.config.URL = server.URL + "/secret-api-key"
	w.restart()
	return server
}

func errorObject(err error) any {
	if _, fromAnvil := errors.AsType[rpc.Error](err); fromAnvil {
		return err
	}
	return map[string]any{"code": -32005, "message": err.Error()}
}

// sent returns the transaction that a request sends, if any.
func (r *request) sent() *types.Transaction {
	var tx types.Transaction
	if r.Method != "eth_sendRawTransaction" || tx.UnmarshalBinary(hexutil.MustDecode(r.Params[0].(string))) != nil {
		return nil
	}
	return &tx
}

// stuckAt is a node that has no block above that one.
func stuckAt(height int64) middleware {
	return func(r *request, forward func() (any, error)) (any, error) {
		if r.Method == "eth_getBlockByNumber" {
			if r.Params[0] == "latest" {
				r.Params[0] = hexutil.Uint64(height)
			} else if number(r.Params[0]) > height {
				return nil, nil
			}
		}
		return forward()
	}
}

func number(quantity any) int64 { return int64(hexutil.MustDecodeUint64(quantity.(string))) }

// gethPool has geth's rule for replacements, since anvil takes any that offers more.
type gethPool struct {
	sync.Mutex
	taken []*types.Transaction
}

func (p *gethPool) handle(r *request, forward func() (any, error)) (any, error) {
	tx := r.sent()
	if tx == nil {
		return forward()
	}
	p.Lock()
	defer p.Unlock()
	for _, old := range p.taken {
		switch {
		case old.Hash() == tx.Hash():
			return nil, errors.New("already known")
		case old.Nonce() == tx.Nonce() && (!aTenthMore(tx.GasFeeCap(), old.GasFeeCap()) || !aTenthMore(tx.GasTipCap(), old.GasTipCap())):
			return nil, errors.New("replacement transaction underpriced")
		}
	}
	p.taken = append(p.taken, tx)
	return forward()
}

func (p *gethPool) transactions() []*types.Transaction {
	p.Lock()
	defer p.Unlock()
	return p.taken
}

func aTenthMore(fee, old *big.Int) bool {
	least := new(big.Int).Mul(old, big.NewInt(110))
	return fee.Cmp(old) > 0 && fee.Cmp(least.Div(least, big.NewInt(100))) >= 0
}
