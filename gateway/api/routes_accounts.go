package api

import "net/http"

func (a *API) accountRoutes(routes publicRoutes) {
	routes.open(http.MethodPost, "/api/register", 200, a.unlessOverloaded(a.register))
	routes.keyed(http.MethodGet, "/api/me", 60, a.profile)
	routes.keyed(http.MethodPatch, "/api/me", 10, a.changeProfile)
	routes.keyed(http.MethodPost, "/api/me/regenerate-key", 5, a.regenerateKey)

	routes.keyed(http.MethodGet, "/api/me/claims", 600, a.listClaims)
	routes.keyed(http.MethodPost, "/api/me/claims/:id/redeem", 60, a.redeemClaim)

	routes.open(http.MethodGet, "/api/banks", 1200, a.listBanks)
	routes.open(http.MethodGet, "/api/solvency", 600, a.showSolvency)
	routes.keyed(http.MethodGet, "/api/me/wallets", 600, a.listWallets)
	routes.keyed(http.MethodPost, "/api/me/wallets/:bank/challenge", 10, a.challengeWallet)
	routes.keyed(http.MethodPut, "/api/me/wallets/:bank", 10, a.proveWallet)
	routes.keyed(http.MethodPost, "/api/me/deposit-transaction", 6, a.draftDeposit)
}
