package restore

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/pitboss-poker/pitboss/internal/bank"
)

// PlanVault compares a vault with its books. With stolenKey, nothing that the books lack is taken
// for the operator's word, so the money of each table that it touched is held.
func PlanVault(bankName string, survey bank.Survey, books Books, stolenKey bool) VaultPlan {
	v := &vault{
		VaultPlan: VaultPlan{Bank: bankName, Vault: survey.Vault, Distrusted: stolenKey || survey.KeyReplaced},
		survey:    survey,
		books:     books,
		usedIDs:   map[string]bool{},
	}
	v.gatherTables()
	unpaid := v.settleKnownPayments()
	if v.knowsClaims() {
		v.closeTables()
		v.matchBalances(unpaid)
	} else {
		newClaims := v.matchPayments(unpaid)
		v.closeTables()
		v.keep(newClaims)
	}
	return v.VaultPlan
}

// vault is a plan in the making.
type vault struct {
	VaultPlan
	survey bank.Survey
	books  Books
	// tables are in the order of their ids.
	tables []*table
	// usedIDs are those of all the survey's movements.
	usedIDs map[string]bool
}

// knowsClaims reports whether the chain says whose each claim is.
func (v *vault) knowsClaims() bool { return v.survey.Claims != nil }

func (v *vault) gatherTables() {
	surveyed := map[string]bank.TableSurvey{}
	for id := range v.books.Tables {
		surveyed[id] = bank.TableSurvey{ID: id, Pool: new(big.Int)}
	}
	movements := slices.Clone(v.survey.FromClaims)
	for _, chain := range v.survey.Tables {
		surveyed[chain.ID] = chain
		movements = append(movements, chain.Movements...)
	}
	for _, movement := range movements {
		v.usedIDs[movement.ID] = true
	}
	v.Movements = len(movements)
	for _, id := range slices.Sorted(maps.Keys(surveyed)) {
		chain := surveyed[id]
		books, known := v.books.Tables[id]
		if !known {
			books.UnitsPerChip = cmp.Or(chain.UnitsPerChip, chooseChip(amountsOf(chain), v.books.UsualChip))
		}
		v.tables = append(v.tables, newTable(chain, books, known, v.knowsClaims()))
	}
}

func (v *vault) closeTables() {
	for _, t := range v.tables {
		if v.mustClose(t) {
			v.close(t)
		}
		for _, waiting := range t.chain.Waiting {
			credit := v.credit(waiting.Wallet, waiting.Units, []*table{t})
			credit.ID = waiting.ID
			v.Returns = append(v.Returns, credit)
		}
	}
}

func (v *vault) mustClose(t *table) bool {
	switch {
	case !t.known:
		// A thief can make up any number of empty tables, and none of them needs a row. One with a payment
		// that waits does, since that is returned only under the table's own id.
		return t.chain.Recorded == nil || t.chain.Pool.Sign() > 0 || t.chain.Recorded.Held.Sign() > 0 || len(t.chain.Waiting) > 0
	case v.survey.Stopped && !t.concluded():
		return true
	case v.Distrusted && (t.touched() || slices.ContainsFunc(t.ids(), func(id string) bool { return v.usedIDs[id] })):
		// An id that a thief has used up would make a later payment seem to have been made.
		return true
	default:
		// Where claims are compared by wallet, money on its way to one must not be counted twice.
		return t.ahead() || v.knowsClaims() && t.crediting()
	}
}

func (v *vault) close(t *table) {
	closing, claims := t.close(v.Distrusted)
	if v.survey.Stopped {
		claims = t.closeAsRecorded(&closing)
	}
	v.Closing = append(v.Closing, closing)
	t.closing = true
	for _, share := range claims {
		v.NewClaims = append(v.NewClaims, v.creditAt(t, share))
	}
}

func (v *vault) creditAt(t *table, share Share) Credit {
	return Credit{TableID: t.chain.ID, UnitsPerChip: t.unitsPerChip, Share: share}
}

// credit counts units in the chips of the first of the tables at which they are a whole number.
func (v *vault) credit(wallet string, units *big.Int, tables []*table) Credit {
	for _, t := range tables {
		amount := t.chips(units)
		if (t.known || t.closing) && bank.Units(amount, t.unitsPerChip).Cmp(units) == 0 {
			return v.creditAt(t, Share{wallet, amount})
		}
	}
	unitsPerChip := chooseChip([]*big.Int{units}, v.books.UsualChip)
	return Credit{UnitsPerChip: unitsPerChip, Share: Share{wallet, chipsOf(units, unitsPerChip)}}
}
