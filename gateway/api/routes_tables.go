package api

import "net/http"

func (a *API) tableRoutes(routes publicRoutes) {
	routes.open(http.MethodGet, "/api/tables", 600, a.listTables)
	routes.open(http.MethodGet, "/api/tables/:id", 600, a.showTable)
	routes.stream("/api/tables/:id/events", 120, a.rail)
	routes.keyed(http.MethodPost, "/api/tables", 60, a.unlessOverloaded(a.createTable))
	routes.keyed(http.MethodDelete, "/api/tables/:id/seats/:seat", 60, a.hostStandsUp)
}
