package store

import (
	"context"
	"errors"
	"slices"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/store/db"
)

// SolanaTablesToSurvey lists the tables whose vaults can have changed, or that have strays in custody.
func (s *Store) SolanaTablesToSurvey(ctx context.Context, custody SolanaAccount) ([]string, error) {
	return s.q.SolanaTablesToSurvey(ctx, db.SolanaTablesToSurveyParams{Genesis: custody.Genesis, Custody: custody.Custody})
}

// PendingSolanaOperations lists those of a custody account and all of its vaults.
func (s *Store) PendingSolanaOperations(ctx context.Context, custody SolanaAccount) ([]SolanaOperation, error) {
	return solanaOperationsOf(s.q.PendingSolanaOperations(ctx, db.PendingSolanaOperationsParams{Genesis: custody.Genesis, Custody: custody.Custody}))
}

// SolanaWalletsStarting lists the players' wallets, present and former, whose addresses start so.
func (s *Store) SolanaWalletsStarting(ctx context.Context, prefix string) ([]string, error) {
	return s.q.SolanaWalletsStarting(ctx, prefix)
}

// SolanaUnknown is a transaction of the bank's, or a payment that it invited, which the books lack.
type SolanaUnknown = db.SolanaUnknown

// SolanaLoose is a payment that is in a vault and not in its pool.
type SolanaLoose struct {
	Signature string
	Slot      int64
	// Wallet is the one that Sender's player has now, or else Sender.
	Sender, Wallet string
	Units          int64
	// OfPlayer means that it came from a proved wallet, or with a deposit's reference.
	OfPlayer bool
	// MaybeLost means that an earlier release, whose references had no seal, may have invited it in
	// commits that are lost, and that nobody has proved its wallet.
	MaybeLost bool
}

// SolanaSurveyed is one token account's rows at one instant.
type SolanaSurveyed struct {
	Account SolanaAccount
	// Total is the sum of its history.
	Total   int64
	Unknown []SolanaUnknown
	// Books and Loose are a vault's. The oldest payment comes first.
	Books SolanaVault
	Loose []SolanaLoose
}

// SurveySolanaAccount reads them.
func (s *Store) SurveySolanaAccount(ctx context.Context, account SolanaAccount) (rows SolanaSurveyed, err error) {
	rows.Account = account
	err = s.inSnapshot(ctx, func(q *db.Queries) error {
		row, _, err := solanaAccount(ctx, q, account)
		if err != nil {
			return err
		}
		rows.Total = row.Total
		rows.Unknown, err = q.SolanaUnknown(ctx, account.Key())
		if err != nil || account.IsCustody() {
			return err
		}
		books, err := q.SolanaVault(ctx, account.TableID)
		if err != nil {
			return err
		}
		rows.Books = SolanaVault(books)
		rows.Loose, err = solanaLoose(ctx, q, account.TableID)
		return err
	})
	return rows, err
}

// solanaLoose takes a player's newest payments to be the ones that are still in the vault, since strays
// go to custody all together.
func solanaLoose(ctx context.Context, q *db.Queries, tableID string) (loose []SolanaLoose, _ error) {
	strays, err := solanaStraysInVault(ctx, q, tableID)
	if err != nil {
		return nil, err
	}
	unsettled, err := unsettledSolanaOperations(ctx, q, tableID)
	if err != nil {
		return nil, err
	}
	inVault := map[string]int64{}
	for _, stray := range strays {
		inVault[stray.OwnerID] += stray.Units
	}
	for _, op := range unsettled {
		if op.Kind == SolanaLatePayment {
			inVault[op.PlayerID] += op.Units
		}
	}
	entries, err := q.SolanaLooseEntries(ctx, tableID)
	for _, entry := range entries {
		units := entry.Units
		if !entry.Uninvited {
			units = min(units, inVault[orZero(entry.PlayerID)])
			inVault[orZero(entry.PlayerID)] -= units
		}
		if units > 0 {
			loose = append(loose, SolanaLoose{
				Signature: entry.Signature, Slot: entry.Slot, Sender: entry.Sender, Wallet: entry.Wallet, Units: units,
				OfPlayer: entry.PlayerID != nil || entry.Referenced, MaybeLost: entry.PlayerID == nil && entry.MaybeLost,
			})
		}
	}
	slices.Reverse(loose)
	return loose, err
}

// SolanaStrayInCustody is a player's strays from one table that have reached custody.
type SolanaStrayInCustody = db.SolanaStraysInCustodyRow

// SolanaStraysInCustody lists them.
func (s *Store) SolanaStraysInCustody(ctx context.Context, custody SolanaAccount) ([]SolanaStrayInCustody, error) {
	return s.q.SolanaStraysInCustody(ctx, db.SolanaStraysInCustodyParams{Genesis: custody.Genesis, Custody: custody.Custody})
}

// SolanaUnclaimed is a late payment that is in its player's share of custody, and has no claim yet.
type SolanaUnclaimed = db.UnclaimedSolanaLatePaymentsRow

// UnclaimedSolanaLatePayments lists them.
func (s *Store) UnclaimedSolanaLatePayments(ctx context.Context, custody SolanaAccount) ([]SolanaUnclaimed, error) {
	return s.q.UnclaimedSolanaLatePayments(ctx, db.UnclaimedSolanaLatePaymentsParams{Genesis: custody.Genesis, Custody: custody.Custody})
}

// SolanaAdoption is the [Adoption] of a Solana bank's survey.
type SolanaAdoption struct {
	// History has the slot up to which the survey has every transaction of the bank's.
	History SolanaOperatorHistory
	// Surveyed are the accounts as the survey found them.
	Surveyed []SolanaSurveyed
	Vaults   []SolanaAdoptedVault
	// Operations are stored with their states. Those from custody have no table.
	Operations []SolanaOperation
	// Strays leave the books, by their InCustody: the restore makes claims of them, or finds them paid.
	Strays []SolanaStrayInCustody
	// Acknowledged are the ids of late payments of which the same is true.
	Acknowledged []string
}

// SolanaAdoptedVault is what a vault's books become. It has no strays afterwards.
type SolanaAdoptedVault struct {
	Books SolanaVault
	// History is set for a table that the database lacked.
	History []SolanaTransfer
	// Taken are the loose payments that are now counted otherwise, and Kept the others of such a table.
	Taken, Kept []SolanaLoose
}

func (a SolanaAdoption) adopt(ctx context.Context, q *db.Queries) error {
	if err := a.requireUnchanged(ctx, q); err != nil {
		return err
	}
	for _, vault := range a.Vaults {
		if err := vault.adopt(ctx, q); err != nil {
			return err
		}
	}
	for _, op := range a.Operations {
		if err := adoptSolanaOperation(ctx, q, op); err != nil {
			return err
		}
	}
	for _, stray := range a.Strays {
		err := q.ChangeSolanaStray(ctx, db.ChangeSolanaStrayParams{TableID: stray.TableID, PlayerID: stray.PlayerID, ToCustody: -stray.InCustody})
		if err != nil {
			return err
		}
	}
	for _, id := range a.Acknowledged {
		if err := q.AcknowledgeSolanaLatePayment(ctx, id); err != nil {
			return err
		}
	}
	for _, surveyed := range a.Surveyed {
		if err := q.ForgetSolanaUnknown(ctx, surveyed.Account.Key()); err != nil {
			return err
		}
	}
	return moveSolanaKnownSlot(ctx, q, a.History)
}

// requireUnchanged locks each account, its vault first as every writer does.
func (a SolanaAdoption) requireUnchanged(ctx context.Context, q *db.Queries) error {
	for _, surveyed := range a.Surveyed {
		if !surveyed.Account.IsCustody() {
			if _, err := q.LockSolanaVault(ctx, surveyed.Account.TableID); err != nil {
				return err
			}
		}
	}
	for _, surveyed := range a.Surveyed {
		if err := lockSolanaAccount(ctx, q, surveyed.Account); err != nil {
			return err
		}
		row, _, err := solanaAccount(ctx, q, surveyed.Account)
		if err != nil {
			return err
		}
		unknown, err := q.SolanaUnknown(ctx, surveyed.Account.Key())
		if err != nil {
			return err
		}
		if row.Total != surveyed.Total || len(unknown) != len(surveyed.Unknown) {
			return ErrOvertaken
		}
	}
	identity, err := q.DatabaseIdentity(ctx)
	if err != nil {
		return err
	}
	pending, err := q.PendingSolanaOperations(ctx, db.PendingSolanaOperationsParams{Genesis: a.History.Genesis, Custody: a.History.Custody})
	if err == nil && (len(pending) > 0 || identity != a.History.DatabaseID) {
		return ErrOvertaken
	}
	return err
}

func (a SolanaAdoptedVault) adopt(ctx context.Context, q *db.Queries) error {
	v := &vaultBooks{a.Books, q}
	row, err := q.TableByID(ctx, v.TableID)
	if err != nil {
		return err
	}
	if err := q.InsertSolanaVault(ctx, db.InsertSolanaVaultParams{TableID: v.TableID, Genesis: v.Genesis, Custody: v.Custody, UnitsPerChip: row.UnitsPerChip}); err != nil {
		return err
	}
	for _, transfer := range a.History {
		if _, err := enterSolanaHistory(ctx, q, v.Account(), transfer); err != nil {
			return err
		}
	}
	for _, kept := range a.Kept {
		transfer := SolanaTransfer{Signature: kept.Signature, Slot: kept.Slot}
		if err := v.enter(ctx, transfer, SolanaPayment{Sender: kept.Sender, Units: kept.Units}, "uninvited"); err != nil {
			return err
		}
	}
	for _, taken := range a.Taken {
		if err := q.MarkSolanaEntryReturned(ctx, db.MarkSolanaEntryReturnedParams{TableID: v.TableID, Signature: taken.Signature, Sender: taken.Sender}); err != nil {
			return err
		}
	}
	if err := q.DropSolanaStraysInVault(ctx, v.TableID); err != nil {
		return err
	}
	return q.SaveSolanaVault(ctx, db.SaveSolanaVaultParams{
		TableID: v.TableID, Phase: v.Phase, Inactive: v.Inactive, Pool: v.Pool, Late: v.Late, Uninvited: v.Uninvited, Missing: v.Missing,
	})
}

// adoptSolanaOperation skips one from custody that is for no claim or hold in the books. Nothing can ask for it again.
func adoptSolanaOperation(ctx context.Context, q *db.Queries, op SolanaOperation) error {
	if op.TableID == "" {
		tableID, err := q.TableOfSolanaPayment(ctx, op.ID)
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		op.TableID = tableID
	}
	return q.AdoptSolanaOperation(ctx, db.AdoptSolanaOperationParams{
		Kind: string(op.Kind), ID: op.ID, TableID: op.TableID, State: string(op.State), Wallet: op.Wallet, Units: op.Units,
	})
}

func (a SolanaAdoption) cancel(ctx context.Context, q *db.Queries, op bank.Operation) error {
	return q.CancelSolanaOperation(ctx, db.CancelSolanaOperationParams{Kind: string(op.Kind), ID: op.ID, TableID: op.TableID})
}
