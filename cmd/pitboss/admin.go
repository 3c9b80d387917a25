package main

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/user"
	"strconv"
	"strings"

	"github.com/google/uuid"

	"github.com/pitboss-poker/pitboss/internal/admin"
	"github.com/pitboss-poker/pitboss/protocol"
)

type adminCommand struct {
	URL            string `env:"PITBOSS_INTERNAL_URL" placeholder:"URL" help:"A gateway's internal listener."`
	DatabaseURL    string `env:"PITBOSS_DATABASE_URL" placeholder:"URL" help:"Without --url, the PostgreSQL in which to look a gateway up."`
	InternalListen string `env:"PITBOSS_INTERNAL_LISTEN" default:"127.0.0.1:8081" placeholder:"ADDR" help:"Without either, the internal listener's address (default: ${default})."`
	AdminKey       string `env:"PITBOSS_ADMIN_KEY" placeholder:"KEY" help:"Secret that operators show the internal listener. Required."`
	JSON           bool   `help:"Print the gateway's answer as JSON."`

	Tables      tablesCommand      `cmd:"" help:"List tables."`
	Table       tableCommand       `cmd:"" help:"Show a table's seats, books, payments in flight and escape."`
	Check       checkCommand       `cmd:"" help:"Ask the bank whether a table's pool is right, and change nothing. Exits 1 if it is not."`
	Freeze      freezeCommand      `cmd:"" help:"Stop play and payments at a table, voiding its hand. Players see the reason."`
	Unfreeze    unfreezeCommand    `cmd:"" help:"Open a frozen table again, if its pool is right."`
	Close       closeCommand       `cmd:"" help:"Close an open table that has no chips. Players see the reason."`
	Escape      escapeCommand      `cmd:"" help:"Close a table for good. Its chips become claims or, if its pool is wrong, a hold."`
	StandUp     standUpCommand     `cmd:"" help:"Stand a player up, with their stack."`
	Holds       holdsCommand       `cmd:"" help:"List holds, the open ones first."`
	Resolve     resolveCommand     `cmd:"" help:"Split a hold among its table's players, for good. The rest goes to the house."`
	Tournaments tournamentsCommand `cmd:"" help:"List tournaments, those in flight first."`
	Cancel      cancelCommand      `cmd:"" help:"Call a tournament off, and refund every entry. Players see the reason."`
	Settings    struct {
		Show  showSettingsCommand  `cmd:"" default:"1" help:"Show the settings in force."`
		Set   setSettingsCommand   `cmd:"" help:"Store settings. They apply from the next sweep."`
		Reset resetSettingsCommand `cmd:"" help:"Give settings back to the environment."`
	} `cmd:"" help:"Show or change the idle reaper's thresholds."`
	Log logCommand `cmd:"" help:"List what operators have done, the newest first."`
}

// signed is the who and why that every change leaves in the log.
type signed struct {
	Reason   string `required:"" placeholder:"TEXT" help:"Why, for the log."`
	Operator string `env:"PITBOSS_OPERATOR" placeholder:"NAME" help:"Who, for the log (default: your user name)."`
}

// Validate is called by kong.
func (s *signed) Validate() error {
	if strings.TrimSpace(s.Reason) == "" {
		return errors.New("say why with --reason")
	}
	if s.Operator == "" {
		me, err := user.Current()
		if err != nil {
			return fmt.Errorf("say who you are with --operator: %w", err)
		}
		s.Operator = me.Username
	}
	return nil
}

func (s *signed) request(method, path string, body any) request {
	return request{method, path, url.Values{"operator": {s.Operator}, "reason": {s.Reason}}, body}
}

type paged struct {
	Limit  int `default:"100" placeholder:"N" help:"How many to list, up to 1000 (default: ${default})."`
	Offset int `placeholder:"N" help:"How many to skip."`
}

func (p paged) request(path string) request {
	return request{http.MethodGet, path, url.Values{"limit": {strconv.Itoa(p.Limit)}, "offset": {strconv.Itoa(p.Offset)}}, nil}
}

// warnIfFull keeps a page from passing for the whole list.
func (p paged) warnIfFull(listed int) {
	if listed > 0 && listed == p.Limit {
		fmt.Fprintf(os.Stderr, "There may be more: add --offset %d\n", p.Offset+listed)
	}
}

type oneTable struct {
	Table uuid.UUID `arg:"" help:"The table's id."`
}

func (t oneTable) path(rest string) string { return "/admin/tables/" + t.Table.String() + rest }

// assignment is an argument such as ada=300.
type assignment struct {
	name  string
	value int64
}

func (a *assignment) UnmarshalText(text []byte) (err error) {
	name, number, _ := strings.Cut(string(text), "=")
	a.name = name
	if a.value, err = strconv.ParseInt(number, 10, 64); err != nil || name == "" {
		return fmt.Errorf("%q must be a name, = and a whole number", text)
	}
	return nil
}

type tablesCommand struct {
	Status string `placeholder:"STATUS" help:"open, frozen or closed (default: the open and the frozen)."`
	paged
}

func (c *tablesCommand) Run(ctx context.Context, a *adminCommand) error {
	r := c.request("/admin/tables")
	r.query.Set("status", c.Status)
	list, err := show(ctx, a, r, printTables)
	c.warnIfFull(len(list.Tables))
	return err
}

type tableCommand struct{ oneTable }

func (c *tableCommand) Run(ctx context.Context, a *adminCommand) error {
	_, err := show(ctx, a, request{method: http.MethodGet, path: c.path("")}, printTable)
	return err
}

type checkCommand struct{ oneTable }

func (c *checkCommand) Run(ctx context.Context, a *adminCommand) error {
	pool, err := show(ctx, a, request{method: http.MethodGet, path: c.path("/pool")}, printPool)
	if err == nil && pool.Surplus != 0 {
		return fmt.Errorf("the pool is off by %+d", pool.Surplus)
	}
	return err
}

type tableChange struct {
	oneTable
	signed
}

func (c *tableChange) moveTo(ctx context.Context, a *adminCommand, status protocol.TableStatus) error {
	move := admin.Transition{Status: status, Reason: c.Reason}
	_, err := show(ctx, a, c.request(http.MethodPost, "/internal/table-state/"+c.Table.String(), move), printStatus)
	return err
}

type freezeCommand struct{ tableChange }

func (c *freezeCommand) Run(ctx context.Context, a *adminCommand) error {
	return c.moveTo(ctx, a, protocol.StatusFrozen)
}

type closeCommand struct{ tableChange }

func (c *closeCommand) Run(ctx context.Context, a *adminCommand) error {
	return c.moveTo(ctx, a, protocol.StatusClosed)
}

type unfreezeCommand struct{ tableChange }

func (c *unfreezeCommand) Run(ctx context.Context, a *adminCommand) error {
	_, err := show(ctx, a, c.request(http.MethodPost, c.path("/unfreeze"), nil), printStatus)
	return err
}

type escapeCommand struct {
	tableChange
	IfDivergent bool `help:"Only if the bank finds its pool wrong."`
}

func (c *escapeCommand) Run(ctx context.Context, a *adminCommand) error {
	r := c.request(http.MethodPost, "/escape/"+c.Table.String(), nil)
	if c.IfDivergent {
		r.query.Set("ifDivergent", "1")
	}
	_, err := show(ctx, a, r, func(escape *admin.Escape) {
		if escape == nil {
			fmt.Println("The pool is right, so nothing was done.")
		} else {
			printEscape(*escape)
		}
	})
	return err
}

type standUpCommand struct {
	tableChange
	Seat uint8 `arg:"" help:"The seat's number, from 0."`
}

func (c *standUpCommand) Run(ctx context.Context, a *adminCommand) error {
	_, err := show(ctx, a, c.request(http.MethodDelete, c.path(fmt.Sprint("/seats/", c.Seat)), nil), func(seat protocol.GameSeat) {
		printLine("%s is leaving seat %d, once any hand of theirs has ended.", seat.Name, seat.Seat)
	})
	return err
}

type holdsCommand struct{ paged }

func (c *holdsCommand) Run(ctx context.Context, a *adminCommand) error {
	list, err := show(ctx, a, c.request("/admin/holds"), printHolds)
	c.warnIfFull(len(list.Holds))
	return err
}

type resolveCommand struct {
	Hold       uuid.UUID    `arg:"" help:"The hold's id."`
	Shares     []assignment `arg:"" optional:"" sep:"none" name:"name=amount" help:"What each player gets, by name or player id."`
	AllToHouse bool         `help:"Give the players nothing."`
	signed
}

func (c *resolveCommand) Run(ctx context.Context, a *adminCommand) error {
	// Shares that were forgotten must not give everything to the house.
	if c.AllToHouse == (len(c.Shares) > 0) {
		return errors.New("give either shares, as NAME=AMOUNT, or --all-to-house")
	}
	resolution := admin.Resolution{Split: []admin.Share{}}
	for _, share := range c.Shares {
		resolution.Split = append(resolution.Split, admin.Share{Name: share.name, Amount: share.value})
	}
	_, err := show(ctx, a, c.request(http.MethodPost, "/admin/holds/"+c.Hold.String()+"/resolve", resolution), printHold)
	return err
}

const settingsPath = "/admin/settings"

type showSettingsCommand struct{}

func (*showSettingsCommand) Run(ctx context.Context, a *adminCommand) error {
	_, err := show(ctx, a, request{method: http.MethodGet, path: settingsPath}, printSettings)
	return err
}

type setSettingsCommand struct {
	Settings []assignment `arg:"" sep:"none" name:"name=seconds" help:"idleReaperEmptyCloseSeconds or idleReaperAbandonedEscapeSeconds, and its value."`
	signed
}

func (c *setSettingsCommand) Run(ctx context.Context, a *adminCommand) error {
	changes := map[string]*int64{}
	for _, setting := range c.Settings {
		if changes[setting.name] != nil {
			return fmt.Errorf("%q is given twice", setting.name)
		}
		changes[setting.name] = &setting.value
	}
	return c.changeSettings(ctx, a, changes)
}

type resetSettingsCommand struct {
	Names []string `arg:"" name:"name" help:"idleReaperEmptyCloseSeconds or idleReaperAbandonedEscapeSeconds."`
	signed
}

func (c *resetSettingsCommand) Run(ctx context.Context, a *adminCommand) error {
	changes := map[string]*int64{}
	for _, name := range c.Names {
		changes[name] = nil
	}
	return c.changeSettings(ctx, a, changes)
}

func (s *signed) changeSettings(ctx context.Context, a *adminCommand, changes map[string]*int64) error {
	for name := range changes {
		if name != admin.EmptyCloseSeconds && name != admin.AbandonedEscapeSeconds {
			return fmt.Errorf("%q is not a setting: there are %s and %s", name, admin.EmptyCloseSeconds, admin.AbandonedEscapeSeconds)
		}
	}
	_, err := show(ctx, a, s.request(http.MethodPut, settingsPath, changes), printSettings)
	return err
}

type logCommand struct{ paged }

func (c *logCommand) Run(ctx context.Context, a *adminCommand) error {
	list, err := show(ctx, a, c.request("/admin/actions"), printActions)
	c.warnIfFull(len(list.Actions))
	return err
}
