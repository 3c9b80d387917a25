package tournament_test

import (
	"encoding/json"
	"net/http"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func requireRefused(t *testing.T, response harness.Response, status int, text string) {
	t.Helper()
	require.Equal(t, status, response.Status, string(response.Body))
	require.Contains(t, string(response.Body), text)
}

func TestNonsenseSettingsAreRefusedByName(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t)
	host := s.Register("")
	for _, c := range [][2]string{
		{"name", `{"name": " "}`},
		{"buy_in", `{"buy_in": -1}`},
		{"buy_in", `{"buy_in": 1.5}`},
		{"buy_in", `{"buy_in": "1"}`},
		{"starting_stack", `{"starting_stack": 1e10}`},
		{"seats", `{"seats": 10}`},
		{"entrants", `{"entrants": 1}`},
		{"entrants", `{"entrants": 1001}`},
		{"entrants", `{"entrants": null}`},
		{"starts_at", `{"starts_at": "tomorrow"}`},
		{"starts_at", `{"starts_at": "2001-01-01T00:00:00Z"}`},
		{"payouts", `{"payouts": [60, 30]}`},
		{"payouts", `{"payouts": [30, 70]}`},
		{"payouts", `{"payouts": [110, -10]}`},
		{"payouts", `{"payouts": [40, 30, 20, 10]}`},
		{"levels[1].big_blind", `{"levels": [{"small_blind": 10, "big_blind": 20}, {"small_blind": 5, "big_blind": 10}]}`},
		{"levels[0].seconds", `{"levels": [{"small_blind": 10, "big_blind": 20, "seconds": 0}]}`},
		{"rebuys", `{"rebuys": true}`},
	} {
		body := map[string]any{"name": "Test", "buy_in": 100, "starting_stack": 1000, "seats": 6, "entrants": 3}
		require.NoError(t, json.Unmarshal([]byte(c[1]), &body))
		requireRefused(t, s.Call(http.MethodPost, "/api/tournaments", host.Key, body), http.StatusUnprocessableEntity, `["body","`+c[0]+`"]`)
	}
	requireRefused(t, host.Enter("nonsense"), http.StatusNotFound, "no such tournament")

	for range 20 {
		harness.Decode[protocol.Tournament](t, s.Call(http.MethodPost, "/api/tournaments", host.Key, harness.SitAndGo(2, 2)), http.StatusCreated)
	}
	requireRefused(t, s.Call(http.MethodPost, "/api/tournaments", host.Key, harness.SitAndGo(2, 2)), http.StatusConflict, "too_many_tournaments")
	require.Len(t, harness.Decode[protocol.TournamentList](t, s.Call(http.MethodGet, "/api/tournaments", "", nil), http.StatusOK).Tournaments, 20)
}

func TestAnEntryIsPaidOnceAndKeepsThePlayerFromCashTables(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t)
	settings := harness.SitAndGo(3, 6)
	settings.BuyIn = opening
	id, other := s.HostTournament(settings), s.HostTournament(harness.SitAndGo(3, 6))
	p := s.Entrants(id, 1)[0]
	require.Equal(t, 1, harness.Decode[protocol.Tournament](t, p.Enter(id), http.StatusOK).Registered)
	require.Equal(t, []int64{0, opening}, []int64{p.Standing().ChipBalance, p.Standing().Score})
	requireRefused(t, p.Enter(other), http.StatusConflict, "already_seated")

	p.Send(&protocol.JoinLobby{})
	require.Equal(t, id, p.AwaitError(protocol.CodeAlreadySeated).TournamentID)
	p.Send(&protocol.ReserveSeat{TableID: p.Host(harness.SmallStakes())})
	p.AwaitError(protocol.CodeAlreadySeated)
	p.Send(&protocol.Rebuy{})
	p.AwaitError(protocol.CodeCannotRebuy)
	s.RequireCleanAudit()

	for range 2 {
		response := s.Call(http.MethodPost, "/api/tournaments/"+id+"/unregister", p.Key, nil)
		require.Zero(t, harness.Decode[protocol.Tournament](t, response, http.StatusOK).Registered)
		require.EqualValues(t, opening, p.Standing().ChipBalance)
	}
	p.Join(2000)
	requireRefused(t, p.Enter(other), http.StatusConflict, "already_seated")
	settings.BuyIn++
	requireRefused(t, s.Register("").Enter(s.HostTournament(settings)), http.StatusBadRequest, "insufficient_funds")
	s.RequireCleanAudit()
}

func TestEntriesThatRaceEachOtherAndTheLobby(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t)
	id := s.HostTournament(harness.SitAndGo(5, 6))
	var players []*harness.Player
	for range 16 {
		p := s.Register("")
		p.Connect()
		players = append(players, p)
	}
	var racing sync.WaitGroup
	for i, p := range players {
		racing.Go(func() { p.Enter(id) })
		if i%2 == 0 {
			p.Send(&protocol.JoinLobby{})
		}
	}
	racing.Wait()
	for i := 0; i < len(players); i += 2 {
		harness.Next(players[i].Socket, func(m protocol.Message) bool { return m.MessageType() == "table_joined" || m.MessageType() == "error" })
	}
	require.Len(t, s.Tournament(id).Standings, 5)
	require.Empty(t, harness.Query[string](s, "SELECT player_id::text FROM tournament_entries JOIN table_players USING (player_id)"))
	s.RequireCleanAudit()
}

func TestAtItsTimeAnEventStartsOrIsRefunded(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t, "PITBOSS_LEASE=6s")
	unfilled := s.HostTournament(harness.SitAndGo(3, 6))
	scheduled := harness.SitAndGo(3, 6)
	scheduled.StartsAt = time.Now().Add(time.Hour).Format(time.RFC3339)
	lonely, enough := s.HostTournament(scheduled), s.HostTournament(scheduled)
	refunded, playing := append(s.Entrants(unfilled, 2), s.Entrants(lonely, 1)...), s.Entrants(enough, 2)

	harness.Query[bool](s, "UPDATE tournaments SET starts_at = now() RETURNING true")
	requireRefused(t, s.Register("").Enter(enough), http.StatusConflict, "registration_closed")
	s.StartWorker()
	for _, id := range []string{unfilled, lonely} {
		require.Equal(t, "not_filled", awaitState(s, id, protocol.Cancelled).CancelReason)
	}
	for _, p := range refunded {
		require.EqualValues(t, opening, p.Standing().ChipBalance)
	}
	playing[0].AwaitSeat()
	requireRefused(t, s.Call(http.MethodPost, "/api/tournaments/"+enough+"/unregister", playing[0].Key, nil), http.StatusConflict, "registration_closed")
	requireFairResult(t, s, shoveUntil(s, enough, playing, "a winner", finished))
}

func TestAHostMayStartOnlyASitAndGoShort(t *testing.T) {
	t.Parallel()
	s := harness.NewServer(t)
	host, settings := s.Register(""), harness.SitAndGo(9, 6)
	create := func() string {
		return harness.Decode[protocol.Tournament](t, s.Call(http.MethodPost, "/api/tournaments", host.Key, settings), http.StatusCreated).TournamentID
	}
	start := func(id string, p *harness.Player) harness.Response {
		return s.Call(http.MethodPost, "/api/tournaments/"+id+"/start", p.Key, nil)
	}
	id := create()
	s.Entrants(id, 1)
	requireRefused(t, start(id, host), http.StatusConflict, "needs two entrants")
	requireRefused(t, start(id, s.Entrants(id, 1)[0]), http.StatusForbidden, "only the tournament's host")
	for range 2 {
		require.Equal(t, 2, *harness.Decode[protocol.Tournament](t, start(id, host), http.StatusOK).Entrants)
	}
	requireRefused(t, host.Enter(id), http.StatusConflict, "registration_closed")

	settings.Entrants, settings.StartsAt = nil, time.Now().Add(time.Hour).Format(time.RFC3339)
	requireRefused(t, start(create(), host), http.StatusConflict, "starts at its time")
}

func TestAnEventStartsThoughSeatingItOutlastsAnOrdinaryActivity(t *testing.T) {
	s := newServer(t)
	harness.Query[bool](s, `CREATE FUNCTION dawdle() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN PERFORM pg_sleep(11); RETURN NEW; END'`)
	harness.Query[bool](s, "CREATE TRIGGER dawdle BEFORE INSERT ON tables FOR EACH ROW EXECUTE FUNCTION dawdle()")
	start(s, harness.SitAndGo(2, 2))
}
