// Package faultynode stands between a bank and a local chain in tests, and answers as real nodes and
// providers do when they lag, prune or limit their callers.
package faultynode

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/ethereum/go-ethereum/common/hexutil"
	"github.com/ethereum/go-ethereum/core/types"
	"github.com/ethereum/go-ethereum/rpc"
)

// Node is a JSON-RPC endpoint on loopback. Its methods are safe while requests are in flight.
type Node struct {
	// URL has a secret in its path, as a provider's does.
	URL string

	chain  *rpc.Client
	server *http.Server
	pool   pool
	// turn lets requests reach the middleware one batch at a time.
	turn sync.Mutex

	mu         sync.Mutex
	faults     Faults
	middleware Middleware
	calls      map[string]int
}

// Request is one call on its way to the chain.
type Request struct {
	ID     json.RawMessage
	Method string
	Params []any
}

// Sent returns the transaction that a request sends, if any.
func (r *Request) Sent() *types.Transaction {
	var tx types.Transaction
	if r.Method != "eth_sendRawTransaction" || tx.UnmarshalBinary(hexutil.MustDecode(r.Params[0].(string))) != nil {
		return nil
	}
	return &tx
}

// Middleware answers a request, with or without forwarding it.
type Middleware func(r *Request, forward func() (any, error)) (any, error)

// Error is an error as JSON-RPC has it.
type Error struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"`
}

func (e Error) Error() string { return e.Message }

// codeDefault is what geth gives an error that has no code of its own.
const codeDefault = -32000

// Start serves the chain at that URL. With no faults set, it differs from anvil only in having geth's
// rule for replacing a transaction.
func Start(chainURL string) (*Node, error) {
	chain, err := rpc.Dial(chainURL)
	if err != nil {
		return nil, err
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	n := &Node{URL: "http://" + listener.Addr().String() + "/secret-api-key", chain: chain, calls: map[string]int{}}
	n.server = &http.Server{Handler: http.HandlerFunc(n.serve), ReadHeaderTimeout: time.Minute}
	go func() { _ = n.server.Serve(listener) }() // It ends with an error when it is closed.
	return n, nil
}

// Close stops listening, and drops its connections.
func (n *Node) Close() { n.server.Close() }

// Set replaces the faults. The zero value ends them all.
func (n *Node) Set(faults Faults) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.faults = faults
}

// Intercept gives each request that is not refused to the middleware, ahead of the other faults.
func (n *Node) Intercept(middleware Middleware) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.middleware = middleware
}

// TakeCalls returns how often each method has been called since it was last asked. As with providers,
// each element of a batch is a call, and so is one that was refused.
func (n *Node) TakeCalls() (total int, byMethod map[string]int) {
	n.mu.Lock()
	defer n.mu.Unlock()
	byMethod = maps.Clone(n.calls)
	clear(n.calls)
	for _, calls := range byMethod {
		total += calls
	}
	return total, byMethod
}

// admit counts some requests, and returns what they meet.
func (n *Node) admit(requests []Request) (Faults, Middleware) {
	n.mu.Lock()
	defer n.mu.Unlock()
	for _, r := range requests {
		n.calls[r.Method]++
	}
	faults := n.faults
	if faults.Balanced && rand.N(2) == 0 {
		faults.Lag = 0
	}
	return faults, n.middleware
}

func (n *Node) serve(out http.ResponseWriter, in *http.Request) {
	requests, isBatch, err := readRequests(in.Body)
	if err != nil {
		http.Error(out, err.Error(), http.StatusBadRequest)
		return
	}
	faults, middleware := n.admit(requests)
	if faults.refuseWithStatus(out) {
		return
	}
	if middleware == nil {
		middleware = func(_ *Request, forward func() (any, error)) (any, error) { return forward() }
	} else {
		n.turn.Lock()
		defer n.turn.Unlock()
	}
	// A node finishes what it has begun, also for a caller that has hung up.
	ctx := context.WithoutCancel(in.Context())
	answers := make([]any, len(requests))
	for i, r := range requests {
		var result any
		err := faults.refusal()
		if err == nil {
			result, err = middleware(&r, func() (any, error) { return n.answer(ctx, faults, &r) })
		}
		answers[i] = answerTo(r, result, err)
	}
	var body any = answers
	if !isBatch {
		body = answers[0]
	}
	out.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(out).Encode(body) // The caller may have hung up.
}

func readRequests(body io.Reader) (requests []Request, isBatch bool, _ error) {
	text, err := io.ReadAll(body)
	if err != nil {
		return nil, false, err
	}
	if bytes.HasPrefix(bytes.TrimSpace(text), []byte("[")) {
		err = json.Unmarshal(text, &requests)
		return requests, true, err
	}
	requests = make([]Request, 1)
	err = json.Unmarshal(text, &requests[0])
	return requests, false, err
}

func answerTo(r Request, result any, err error) map[string]any {
	if err != nil {
		return map[string]any{"jsonrpc": "2.0", "id": r.ID, "error": errorObject(err)}
	}
	return map[string]any{"jsonrpc": "2.0", "id": r.ID, "result": result}
}

func errorObject(err error) Error {
	if object, made := errors.AsType[Error](err); made {
		return object
	}
	object := Error{Code: codeDefault, Message: err.Error()}
	if coded, fromChain := errors.AsType[rpc.Error](err); fromChain {
		object.Code = coded.ErrorCode()
	}
	if withData, fromChain := errors.AsType[rpc.DataError](err); fromChain {
		object.Data = withData.ErrorData()
	}
	return object
}

func (n *Node) answer(ctx context.Context, faults Faults, r *Request) (any, error) {
	if tx := r.Sent(); tx != nil {
		return n.send(ctx, faults, r, tx)
	}
	result, err := n.answerFromHistory(ctx, faults, r)
	if err != nil && faults.OldNethermind {
		err = asOldNethermind(r.Method, errorObject(err))
	}
	return result, err
}

func (n *Node) forward(ctx context.Context, r *Request) (any, error) {
	var result json.RawMessage
	err := n.chain.CallContext(ctx, &result, r.Method, r.Params...)
	return result, err
}
