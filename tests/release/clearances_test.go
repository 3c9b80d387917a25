package release_test

import (
	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

// awaitClearances waits until every open token table may deal again, which needs no command.
func (u *upgraded) awaitClearances() {
	const cleared = "EXISTS (SELECT FROM clearances c WHERE c.table_id = t.id AND c.standing = 'in_step' AND c.database_id = database_identity())"
	banksOf := func(condition string) []string {
		return harness.Query[string](u.server, "SELECT DISTINCT bank FROM tables t WHERE bank <> 'house' AND status = 'open' AND "+condition)
	}
	harness.Eventually(u.t, "the token tables to be cleared", func() bool {
		u.chains.solana.ExpireBlockhashes()
		return len(banksOf("NOT "+cleared)) == 0
	})
	require.ElementsMatch(u.t, []string{bank.EVM, bank.Solana}, banksOf(cleared))
}
