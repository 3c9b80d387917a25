package release_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/pitboss-poker/pitboss/internal/bank/evm/localchain"
	"github.com/pitboss-poker/pitboss/protocol"
	"github.com/pitboss-poker/pitboss/tests/harness"
)

func TestTheReleasedManualStillWorks(t *testing.T) {
	t.Parallel()
	r := newReader(t)
	// They take turns, since several need the lobby or the audit to themselves.
	for _, page := range []struct {
		name   string
		follow func(reader)
	}{
		{"the whole bot in Go", wholeBot},
		{"the reference bots", referenceBots},
		{"the first bot in Python", firstBot},
		{"a hosted table and its rail", hostedTable},
		{"hosting and watching in Go", hostAndWatch},
		{"bots pitted against each other", pittedBots},
		{"a tournament that is called off", calledOffTournament},
		{"the operator's commands", operatorsCommands},
		{"deploying a vault", deployVault},
		{"the runbook", runbook},
		{"the drill", drill},
	} {
		t.Run(page.name, func(t *testing.T) { page.follow(r.in(t)) })
	}
}

func wholeBot(r reader) {
	output := run(r.t, r.build("whole_bot.go", "your API key", r.key))
	require.Regexp(r.t, `^[+-]\d+ chips in 100 hands\n$`, output)

	export := r.server.Call(http.MethodGet, "/api/me/hand-history/export?format=phh", r.key, nil)
	r.save("session.phhs", string(export.Body))
	require.Regexp(r.t, `^10\d hands, 0 mismatched\n$`, r.enter("pitboss replay session.phhs"))
}

func referenceBots(r reader) {
	output := r.enter(r.text("bots.sh"))
	for _, style := range []string{"shark", "station", "maniac", "rock", "random"} {
		require.Regexp(r.t, style+`\S* +\d{3,} +[+-]?\d+`, output)
	}
}

func firstBot(r reader) {
	registered := answer[protocol.Registered](r.t, r.enter(r.text("register.sh")))
	player := r.server.PlayerOf(registered.APIKey)
	require.Equal(r.t, "second_bot", player.Name)

	r.save("first_bot.py", r.text("first_bot.py"))
	bot := r.start("python first_bot.py ws://" + r.server.Listen + "/ws " + player.Key)
	results := regexp.MustCompile(`(?m)^\{'\d': \d+`)
	bot.Await("20 results", func() bool { return len(results.FindAllString(bot.Log(), -1)) >= 20 })
	bot.Kill()
	require.Positive(r.t, player.Standing().HandsPlayed)
}

func hostedTable(r reader) {
	host := r.server.Register("")
	table := answer[protocol.TableInfo](r.t, r.enter(r.text("host_table.sh"), "KEY="+host.Key))
	require.Equal(r.t, "Friday", r.server.Table(table.TableID).Name)

	rail := r.start(r.text("rail.sh", "TABLE_ID", table.TableID))
	rail.AwaitLog(`"type":"game_state"`)
	players := []*harness.Player{r.server.BuyIn(table.TableID, 0, 200), r.server.BuyIn(table.TableID, 1, 200)}
	harness.PlayHand(r.t, players, protocol.Check, protocol.Call)
	rail.AwaitLog(`"type":"hand_result"`)

	r.save("state_hash.py", "import hashlib, json, sys\nfor line in sys.stdin:\n    m = json.loads(line)\n"+indent(r.text("state_hash.py"))+"    print('right')\n")
	var snapshots []string
	for _, frame := range players[0].Frames() {
		if frame.Message.MessageType() == "table_state" {
			snapshots = append(snapshots, string(frame.Raw))
		}
	}
	require.NotEmpty(r.t, snapshots)
	r.save("snapshots", strings.Join(snapshots, "\n"))
	require.Equal(r.t, strings.Repeat("right\n", len(snapshots)), r.enter("python state_hash.py <snapshots"))
}

func indent(text string) string {
	return regexp.MustCompile(`(?m)^(.)`).ReplaceAllString(text, "    $1")
}

func hostAndWatch(r reader) {
	program := r.build("fragments.go")
	host := r.server.Register("")
	bot := r.start(program + " host " + host.Key)
	bot.Await("the bot to sit down", func() bool {
		game := host.ActiveGame()
		return game.Playing && *game.StackChips == 1000
	})
	table := *host.ActiveGame().TableID
	watcher := r.start(program + " watch " + table)

	guest := r.server.BuyIn(table, 5, 1000)
	// The watcher gives no sign of having connected, so hands are played until it has seen one.
	seen := regexp.MustCompile(`\[(\w\w ?){5}\] map\[\d:\d+ 5:\d+\]`)
	watcher.Await("a result", func() bool {
		harness.PlayHand(r.t, []*harness.Player{guest}, protocol.Check, protocol.Call)
		return seen.MatchString(watcher.Log())
	})
}

func pittedBots(r reader) {
	r.save("v1.py", r.text("first_bot.py"))
	r.save("v2.py", r.text("first_bot.py"))
	// Short levels bound the event's length, whatever the cards.
	result := r.shell(r.text("pit_bots.sh", "--count 4", "--count 4 --level 1s")).Run(r.t)
	standings := succeeded(r.t, result)
	require.Regexp(r.t, `(?m)^\s*1\s`, standings)
	require.Contains(r.t, standings, "v1.py")
	require.Contains(r.t, standings, "v2.py")
	require.NotContains(r.t, result.Stderr, "Traceback")
}

func calledOffTournament(r reader) {
	host := r.server.Register("")
	event := answer[protocol.Tournament](r.t, r.enter(r.text("host_tournament.sh"), "KEY="+host.Key))
	harness.Decode[protocol.Tournament](r.t, host.Enter(event.TournamentID), http.StatusOK)
	require.EqualValues(r.t, opening-100, host.Standing().ChipBalance)

	require.Contains(r.t, r.enter(r.text("cancel_tournament.sh", "TOURNAMENT", event.TournamentID)), event.TournamentID)
	event = r.server.AwaitTournament(event.TournamentID, "the refund", func(e protocol.Tournament) bool { return e.State.Over() })
	require.Equal(r.t, "Players will see this", event.CancelReason)
	require.EqualValues(r.t, opening, host.Standing().ChipBalance)
}

func operatorsCommands(r reader) {
	require.Contains(r.t, r.enter(r.text("audit.sh")), "every chip is accounted for")
	require.Contains(r.t, r.enter("pitboss audit --json --full"), `"ok":true`)
	r.enter("pitboss migrate")
	r.enter(r.text("metrics.sh"))

	r.enter(r.text("settings.sh"))
	require.Regexp(r.t, `idleReaperEmptyCloseSeconds +600\b`, r.enter("pitboss admin settings"))
	require.Regexp(r.t, `idleReaperEmptyCloseSeconds +1800\b`, r.enter("pitboss admin settings reset idleReaperEmptyCloseSeconds --reason over"))

	table := r.server.Register("").Host(harness.SmallStakes())
	player := r.server.BuyIn(table, 3, stake)
	admin := func(command string) string { return r.enter("pitboss admin "+command, "TABLE="+table) }
	r.enter(r.text("table_state.sh", "TABLE_ID", table))
	require.Equal(r.t, "a complaint", *r.server.Table(table).StatusReason)
	admin("unfreeze $TABLE --reason settled")
	admin("freeze $TABLE --reason again --operator olga")
	require.Equal(r.t, protocol.StatusFrozen, r.server.Table(table).Status)
	admin("unfreeze $TABLE --reason settled")
	require.Equal(r.t, "null\n", admin("escape $TABLE --if-divergent --reason doubt --json"))

	admin("stand-up $TABLE 3 --reason closing")
	player.AwaitLeft()
	require.EqualValues(r.t, opening, player.Standing().ChipBalance)
	admin("close $TABLE --reason closing")
	require.Contains(r.t, admin("tables --status closed --limit 1000 --offset 0"), table)
	require.Regexp(r.t, `olga.*again`, admin("log"))
}

func deployVault(r reader) {
	chain, err := localchain.Start(r.t.Context(), localchain.Options{})
	require.NoError(r.t, err)
	defer chain.Stop()
	vault := r.enter(r.text("deploy_vault.sh",
		"https://...", chain.URL,
		"0x...", "0x"+chain.Config().Key,
		"TOKEN_ADDRESS", chain.Token,
		"OWNER_ADDRESS", chain.Owner.Address(),
	))
	var code string
	require.NoError(r.t, chain.Call(r.t.Context(), &code, "eth_getCode", regexp.MustCompile(`0x\w{40}`).FindString(vault), "latest"))
	require.Greater(r.t, len(code), len("0x"))
}

// runbook breaks the table of the runbook's example twice: it is mended once, and then escaped.
func runbook(r reader) {
	table := r.server.Register("").Host(harness.SmallStakes())
	stacks := map[string]int64{"ada": 300, "bob": 500}
	var players []*harness.Player
	for name, stack := range stacks {
		p := r.server.Register(name)
		p.Connect()
		p.Reserve(table, len(players))
		p.Deposit(stack)
		p.AwaitSeat()
		players = append(players, p)
	}
	follow := func(name string) string { return r.enter(r.text(name, "TABLE=...", "TABLE="+table), "TABLE="+table) }
	corrupt := func() {
		r.enter("pitboss admin freeze " + table + " --reason doubt")
		r.enter(r.text("mend_stack.sh", "- 50", "+ 50"), "TABLE="+table)
	}

	corrupt()
	require.Regexp(r.t, `(?s)`+table+`.*ada.*350`, follow("find_frozen.sh"))
	check := r.shell("pitboss admin check " + table).Run(r.t)
	require.Equal(r.t, 1, check.ExitCode)
	require.Regexp(r.t, `Owed to seats +850\nRake +0\nIn flight +0\nPool +800\n`, check.Stdout)
	audit := r.shell("pitboss audit").Run(r.t)
	require.Equal(r.t, 1, audit.ExitCode)
	require.Contains(r.t, audit.Stdout, "player ada at table "+table+": holds 5050 chips, but was issued and has won 5000")
	follow("mend_stack.sh")
	follow("unfreeze.sh")
	require.Equal(r.t, protocol.StatusOpen, r.server.Table(table).Status)

	corrupt()
	follow("fail_bank.sh")
	require.Contains(r.t, follow("escape.sh"), "escape-"+table)
	follow("mend_bank.sh")
	harness.Eventually(r.t, "the escape", func() bool { return r.server.Table(table).Status == protocol.StatusClosed })
	hold := regexp.MustCompile(`(\S+) +` + table + ` +needs_reconciliation +850 +800 `).FindStringSubmatch(r.enter("pitboss admin holds"))
	require.NotNil(r.t, hold)
	require.Regexp(r.t, `ada +\| +300\n bob +\| +500\n`, follow("add_up.sh"))
	require.Contains(r.t, r.enter(r.text("resolve.sh", "HOLD=...", "HOLD="+hold[1])), "every chip is accounted for")
	for _, p := range players {
		harness.Eventually(r.t, fmt.Sprint("the claim of ", p.Name), func() bool {
			return slices.ContainsFunc(p.Claims(), func(c protocol.Claim) bool {
				return c.Status == protocol.ClaimClaimable && c.Amount == stacks[p.Name]
			})
		})
	}
}

// drill comes last, since it leaves the books wrong.
func drill(r reader) {
	harness.Eventually(r.t, "a house bot with a seat", func() bool { return r.enter(r.text("break_table.sh")) == "UPDATE 1\n" })
	audit := r.shell("pitboss audit").Run(r.t)
	require.Equal(r.t, 1, audit.ExitCode)
	require.Contains(r.t, audit.Stdout, "player house_")
}
