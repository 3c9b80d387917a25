package release_test

import (
	"net/http"
	"slices"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

// requireEveryTokenOwed comes after an audit. A released vault keeps no totals, and nobody has made this
// one a gift, so a sum below its balance has missed something.
func (u *upgraded) requireEveryTokenOwed() {
	banks := harness.Decode[protocol.Solvency](u.t, u.server.Call(http.MethodGet, "/api/solvency", "", nil), http.StatusOK).Banks
	require.Equal(u.t, bank.EVM, banks[0].Bank)
	i := slices.IndexFunc(banks[0].Reserves, func(r protocol.Reserve) bool { return r.Terms.Version == 1 })
	require.GreaterOrEqual(u.t, i, 0, "the released vault is not listed")
	released := banks[0].Reserves[i]
	require.Equal(u.t, released.Tokens, released.Owed.Total)
	require.NotContains(u.t, []string{released.Owed.Pools, released.Owed.Claims, released.Owed.Holds}, "0")
}
