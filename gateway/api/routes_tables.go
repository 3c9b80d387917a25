package api

import "net/http"

func (a *API) tableRoutes(routes publicRoutes) {
	routes.open(http.MethodGet, "/api/tables", 6000, a.listTables)
	routes.open(http.MethodGet, "/api/tables/:id", 6000, a.showTable)
	routes.stream("/api/tables/:id/events", 1200, a.rail)
	routes.keyed(http.MethodPost, "/api/tables", 60, a.unlessOverloaded(a.createTable))
	routes.keyed(http.MethodDelete, "/api/tables/:id/seats/:seat", 60, a.forHost(a.hostStandsUp))
	routes.keyed(http.MethodGet, "/api/tables/:id/removals", 60, a.forHost(a.listRemovals))
	routes.keyed(http.MethodDelete, "/api/tables/:id/removals/:name", 60, a.forHost(a.readmit))
	routes.keyed(http.MethodDelete, "/api/tables/:id", 60, a.forHost(a.hostCloses))
}
