package solanatest

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	sol "github.com/gagliardetto/solana-go"

	"github.com/pitboss-poker/pitboss/internal/bank/solana/spl"
)

type rpcError struct {
	Code    int    `json:"code"`
	Message string `json:"message"`
	Data    any    `json:"data,omitempty"`
}

func invalid(cause any) *rpcError { return &rpcError{Code: -32602, Message: fmt.Sprint(cause)} }

// request has the parameters of every method: at most one subject, and then options.
type request struct {
	method                          string
	subject                         json.RawMessage
	Commitment, PreflightCommitment string
	Encoding                        string
	MinContextSlot                  int64
	SearchTransactionHistory        bool
	SkipPreflight                   bool
	MaxSupportedTransactionVersion  *int
	Before, Until                   sol.Signature
	Limit                           int
}

func (c *Chain) serve(w http.ResponseWriter, r *http.Request) {
	var call struct {
		ID     any
		Method string
		Params []json.RawMessage
	}
	err := json.NewDecoder(r.Body).Decode(&call)
	q := request{method: call.Method}
	for _, param := range call.Params {
		if param[0] == '{' {
			err = cmp.Or(err, json.Unmarshal(param, &q))
		} else {
			q.subject = param
		}
	}
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	defer c.lock()()
	if c.faults.down {
		http.Error(w, "the node is down", http.StatusServiceUnavailable)
		return
	}
	reply := object{"jsonrpc": "2.0", "id": call.ID}
	if result, failure := c.answer(q); failure != nil {
		reply["error"] = failure
	} else {
		reply["result"] = result
	}
	_ = json.NewEncoder(w).Encode(reply) // The caller may have been killed.
}

// view is the chain as the node that answers one request has it.
type view struct {
	*Chain
	request
	// head is the newest block that the node has, and height the one at the request's commitment.
	head, height int64
}

var depths = map[string]int64{"processed": 0, "confirmed": 1, "finalized": Finality, "": Finality}

func (c *Chain) answer(q request) (any, *rpcError) {
	v := view{Chain: c, request: q, head: c.height}
	if len(c.faults.lagging) == 0 || slices.Contains(c.faults.lagging, q.method) {
		v.head -= c.faults.lag
	}
	v.height = v.head - depths[cmp.Or(q.Commitment, q.PreflightCommitment)]
	if slotOf(v.height) < q.MinContextSlot {
		return nil, &rpcError{Code: -32016, Message: "Minimum context slot has not been reached"}
	}
	switch q.method {
	case "getHealth":
		if behind := c.height - v.head; behind > HealthyLag {
			return nil, &rpcError{Code: -32005, Message: fmt.Sprintf("Node is behind by %d slots", slotOf(behind))}
		}
		return "ok", nil
	case "getGenesisHash":
		return c.genesis, nil
	case "getEpochInfo":
		return object{"absoluteSlot": slotOf(v.height), "blockHeight": v.height}, nil
	case "getFirstAvailableBlock":
		return slotOf(c.firstKept), nil
	case "getLatestBlockhash":
		return inContext(v.height, object{"blockhash": c.blockhash(v.height), "lastValidBlockHeight": v.height + BlockhashLifetime}), nil
	case "getMinimumBalanceForRentExemption":
		return withSubject(q, func(size int) (any, *rpcError) { return c.svm.call("rent", object{"size": size}).Lamports, nil })
	case "getAccountInfo":
		return withSubject(q, v.accountInfo)
	case "getSignatureStatuses":
		return withSubject(q, v.statuses)
	case "getSignaturesForAddress":
		return withSubject(q, v.signaturesFor)
	case "getTransaction":
		return withSubject(q, v.transaction)
	case "sendTransaction":
		return withSubject(q, v.send)
	default:
		return nil, &rpcError{Code: -32601, Message: "Method not found"}
	}
}

func withSubject[Subject any](q request, do func(Subject) (any, *rpcError)) (any, *rpcError) {
	var subject Subject
	if err := json.Unmarshal(q.subject, &subject); err != nil {
		return nil, invalid(err)
	}
	return do(subject)
}

func inContext(height int64, value any) object {
	return object{"context": object{"slot": slotOf(height)}, "value": value}
}

func (v view) accountInfo(address sol.PublicKey) (any, *rpcError) {
	if v.Encoding != "base64" {
		return nil, invalid("the shim has only the base64 encoding")
	}
	a := v.accountAt(address, v.height)
	if a == nil {
		return inContext(v.height, nil), nil
	}
	return inContext(v.height, object{"lamports": a.Lamports, "owner": sol.PublicKey(a.Owner), "data": []any{a.Data, "base64"}}), nil
}

func (v view) has(r *record, height int64) bool {
	return r != nil && v.firstKept <= r.height && r.height <= height
}

func (v view) status(r *record) object {
	reached := "processed"
	for _, commitment := range []string{"confirmed", "finalized"} {
		if r.height <= v.head-depths[commitment] {
			reached = commitment
		}
	}
	return object{"slot": slotOf(r.height), "err": r.err, "confirmationStatus": reached}
}

func (v view) statuses(signatures []sol.Signature) (any, *rpcError) {
	statuses := make([]object, len(signatures))
	for i, signature := range signatures {
		if r := v.landed[signature]; v.has(r, v.head) && (v.SearchTransactionHistory || v.head-r.height <= BlockhashLifetime) {
			statuses[i] = v.status(r)
		}
	}
	return inContext(v.head, statuses), nil
}

func (v view) signaturesFor(address sol.PublicKey) (any, *rpcError) {
	page, begun := []object{}, v.Before.IsZero()
	for _, r := range slices.Backward(v.history[address]) {
		signature := r.tx.Signatures[0]
		if signature == v.Until || len(page) == min(cmp.Or(v.Limit, v.faults.pageSize), v.faults.pageSize) {
			break
		}
		if begun && v.has(r, v.height) && !v.faults.unindexed[signature] {
			entry := v.status(r)
			entry["signature"], entry["memo"] = signature, r.memos()
			page = append(page, entry)
		}
		begun = begun || signature == v.Before
	}
	return page, nil
}

func (r *record) memos() any {
	var memos []string
	for _, instruction := range r.tx.Message.Instructions {
		if r.tx.Message.AccountKeys[instruction.ProgramIDIndex] == sol.MemoProgramID {
			memos = append(memos, fmt.Sprintf("[%d] %s", len(instruction.Data), []byte(instruction.Data)))
		}
	}
	if memos == nil {
		return nil
	}
	return strings.Join(memos, "; ")
}

// transaction takes every transaction for a version 1, since any payer may send one.
func (v view) transaction(signature sol.Signature) (any, *rpcError) {
	r := v.landed[signature]
	switch {
	case !v.has(r, v.height):
		return nil, nil
	case v.MaxSupportedTransactionVersion == nil || *v.MaxSupportedTransactionVersion < 1:
		return nil, &rpcError{Code: -32015, Message: "Transaction version (1) is not supported by the requesting client"}
	}
	meta := object{"err": r.err, "preTokenBalances": tokenBalances(r.pre), "postTokenBalances": tokenBalances(r.post)}
	return object{"slot": slotOf(r.height), "transaction": r.tx, "meta": meta}, nil
}

func tokenBalances(accounts []*account) []object {
	balances := []object{}
	for i, a := range accounts {
		if token, ok := a.token(); ok {
			amount := object{"amount": strconv.FormatUint(token.Amount, 10)}
			balances = append(balances, object{"accountIndex": i, "mint": token.Mint, "owner": token.Owner, "uiTokenAmount": amount})
		}
	}
	return balances
}

// send says only that a transaction was relayed.
func (v view) send(encoded string) (any, *rpcError) {
	signed, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil || v.Encoding != "base64" {
		return nil, invalid("the shim has only the base64 encoding")
	}
	tx, err := decode(signed)
	if err != nil {
		return nil, invalid(err)
	}
	if !slices.ContainsFunc(v.sent, func(s Sent) bool { return s.Signature == tx.Signatures[0].String() }) {
		v.sent = append(v.sent, Sent{tx.Signatures[0].String(), signed})
	}
	if cause := v.preflight(tx, signed); cause != nil {
		return nil, &rpcError{Code: -32002, Message: fmt.Sprint("Transaction simulation failed: ", cause), Data: object{"err": cause}}
	}
	if !v.faults.dropSends {
		v.include(tx, signed)
	}
	return tx.Signatures[0], nil
}

func (v view) preflight(tx *sol.Transaction, signed []byte) any {
	switch {
	case v.SkipPreflight:
		return nil
	case !v.knows(tx.Message.RecentBlockhash, v.height):
		return "BlockhashNotFound"
	case v.landed[tx.Signatures[0]] != nil:
		return "AlreadyProcessed"
	default:
		return v.svm.call("simulate", object{"transaction": signed}).Err
	}
}

// decode keeps from litesvm what it would wrongly run, or crash on.
func decode(signed []byte) (*sol.Transaction, error) {
	if len(signed) > spl.MaxTransactionSize {
		return nil, fmt.Errorf("transaction too large: %d bytes (max: %d bytes)", len(signed), spl.MaxTransactionSize)
	}
	tx, err := sol.TransactionFromBytes(signed)
	if err != nil {
		return nil, fmt.Errorf("failed to deserialize the transaction: %w", err)
	}
	if _, err := tx.GetProgramIDs(); err != nil || len(tx.Signatures) == 0 {
		return nil, fmt.Errorf("invalid transaction with %d signatures", len(tx.Signatures))
	}
	return tx, tx.VerifySignatures()
}
