package restore

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// Plan is all that a restore would do about the chains.
type Plan struct {
	// ID changes whenever anything else does.
	ID     string      `json:"id"`
	Vaults []VaultPlan `json:"vaults"`
}

// NewPlan gives the plans of some vaults their id.
func NewPlan(vaults []VaultPlan) Plan {
	plan := Plan{Vaults: append([]VaultPlan{}, vaults...)}
	text, _ := json.Marshal(plan) // It has only strings and numbers.
	digest := sha256.Sum256(text)
	plan.ID = fmt.Sprintf("%x", digest[:6])
	return plan
}

// VaultPlan is what happens to the money in one vault. Amounts are chips of the table that is named.
type VaultPlan struct {
	Bank  string `json:"bank"`
	Vault string `json:"vault"`
	// Distrusted means that a thief may have signed what the books lack.
	Distrusted bool `json:"distrusted"`
	// Movements counts those that the bank's rows will learn of.
	Movements int `json:"movements"`
	// Closing are the tables at which money has moved. Every other plays on.
	Closing []Closing `json:"closing,omitempty"`
	// Redeemed are the books' claims that have been paid since.
	Redeemed []Credit `json:"redeemed,omitempty"`
	// NewClaims are for money that has left its pool already, and can be redeemed at once.
	NewClaims []Credit `json:"new_claims,omitempty"`
	// Returns are payments that no pool has accepted. A sweep makes claims of them.
	Returns []Credit `json:"returns,omitempty"`
	// Unexplained are payments of claims that nothing accounts for. The vault is short of that much.
	Unexplained []Payment `json:"unexplained,omitempty"`
}

// Share is one wallet's part of a table's money.
type Share struct {
	Wallet string `json:"wallet"`
	Amount int64  `json:"amount"`
}

// Credit is money of one wallet's that is in no pool.
type Credit struct {
	// ID is that of the claim or the deposit, if it has one.
	ID string `json:"id,omitempty"`
	// TableID is empty if the money is no whole number of chips at any of the wallet's tables.
	TableID      string `json:"table_id,omitempty"`
	UnitsPerChip int64  `json:"units_per_chip"`
	Name         string `json:"name,omitempty"`
	Share
}

// Payment is tokens that went to a wallet.
type Payment struct {
	ID     string `json:"id"`
	Wallet string `json:"wallet"`
	Units  string `json:"units"`
}

// Closing is the end of a table at which money has moved.
type Closing struct {
	TableID string `json:"table_id"`
	Name    string `json:"name,omitempty"`
	// Unknown means that the books never had the table. Its chip is then the plan's own choice.
	Unknown      bool   `json:"unknown,omitempty"`
	UnitsPerChip int64  `json:"units_per_chip"`
	Pool         int64  `json:"pool"`
	Sides        []Side `json:"sides,omitempty"`
	// SetAside goes from the pool to claims, and Rake to the house or, if there is one, to Hold.
	SetAside []Share `json:"set_aside,omitempty"`
	Rake     int64   `json:"rake"`
	Hold     *Hold   `json:"hold,omitempty"`
	// FoundHolds are on the chain and not in the books, and EndedHolds the other way round.
	FoundHolds []FoundHold `json:"found_holds,omitempty"`
	EndedHolds []string    `json:"ended_holds,omitempty"`
	// Happened are the operations in flight that the chain has carried out.
	Happened []Happened `json:"happened,omitempty"`
}

// Side is what the books and the chain say of one wallet at a table.
type Side struct {
	Wallet string `json:"wallet"`
	Name   string `json:"name,omitempty"`
	// Stack is what the books have for it, on a seat or in a hold.
	Stack int64 `json:"stack"`
	// Deposited and Paid are what the chain has and the books lack.
	Deposited int64 `json:"deposited"`
	Paid      int64 `json:"paid"`
	// Recorded is its balance on a chain that keeps one.
	Recorded *int64 `json:"recorded,omitempty"`
	// Claim is what the plan gives it.
	Claim int64 `json:"claim"`
}

// Hold is the money that an operator must split.
type Hold struct {
	// FromPool has yet to leave the pool, and Already has left it.
	FromPool int64 `json:"from_pool"`
	Already  int64 `json:"already"`
}

// FoundHold is a hold that was made since the backup.
type FoundHold struct {
	ID   string `json:"id"`
	Pool int64  `json:"pool"`
}

// Happened names an operation.
type Happened struct {
	Kind bank.Kind `json:"kind"`
	ID   string    `json:"id"`
}

// Held is what the wallet would still be owed had no hand been played since the backup.
func (s Side) Held() int64 { return max(s.Stack+s.Deposited-s.Paid-s.Claim, 0) }

// Held lists the claims that the closing's hold keeps waiting.
func (c Closing) Held() (shares []Share) {
	for _, side := range c.Sides {
		if side.Held() > 0 {
			shares = append(shares, Share{side.Wallet, side.Held()})
		}
	}
	return shares
}
