package room

import (
	"context"
	"errors"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"go.opentelemetry.io/otel/attribute"
	"golang.org/x/sync/errgroup"

	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/internal/table"
	"github.com/pitboss-poker/pitboss/internal/telemetry"
	"github.com/pitboss-poker/pitboss/protocol"
)

const (
	loadsAtOnce = 8
	// reloadPause spaces the attempts on a table that fails to load or keeps stopping.
	reloadPause = 5 * time.Second
)

// ErrStopping refuses a new table.
var ErrStopping = errors.New("the gateway is stopping")

// Options configure a [Keeper].
type Options struct {
	Store                  *store.Store
	GatewayID, InternalURL string
	Lease                  time.Duration
	Timing                 table.Timing
	Log                    *slog.Logger
}

// Keeper holds the gateway's lease, and keeps a room running for every table that it owns.
type Keeper struct {
	options Options
	owner   *store.Owner
	lease   *lease
	host    Host
	running sync.WaitGroup
	nudges  chan struct{}
	// claiming is held for reading from a table's claim until its room runs, so that a stop misses none.
	claiming sync.RWMutex

	mu    sync.Mutex
	rooms map[string]*Room
	// wanted are tables to load, which are this gateway's or nobody's.
	wanted   map[string]reload
	stopping bool
}

type reload struct {
	notBefore time.Time
	// fault is the panic that stopped the table's last room.
	fault error
}

// NewKeeper takes the lease. The keeper holds no tables until [Keeper.Restore].
func NewKeeper(ctx context.Context, options Options) (*Keeper, error) {
	asked := time.Now()
	owner, err := options.Store.NewOwner(ctx, options.GatewayID, options.InternalURL, options.Lease)
	if err != nil {
		return nil, err
	}
	return &Keeper{
		options: options, owner: owner, lease: newLease(asked.Add(options.Lease)),
		rooms: map[string]*Room{}, wanted: map[string]reload{}, nudges: make(chan struct{}, 1),
	}, nil
}

// Restore rebuilds the tables that the gateway held when it last ran, and those released since.
func (k *Keeper) Restore(ctx context.Context, host Host) error {
	k.host = host
	owned, err := k.owner.Epochs(ctx)
	if err != nil {
		return err
	}
	k.want(slices.Collect(maps.Keys(owned)))
	return k.adopt(ctx)
}

// Room returns the room of a table, or nil if this gateway is not running it.
func (k *Keeper) Room(tableID string) *Room {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.rooms[tableID]
}

// Leased reports whether the gateway has reached PostgreSQL recently enough to deal.
func (k *Keeper) Leased() bool { return !k.lease.lapsed() }

// Stopping reports whether the keeper has stopped taking tables.
func (k *Keeper) Stopping() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.stopping
}

// Create makes a table and starts its room.
func (k *Keeper) Create(ctx context.Context, rules table.Rules) (*Room, error) {
	k.claiming.RLock()
	defer k.claiming.RUnlock()
	if k.Stopping() {
		return nil, ErrStopping
	}
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	term := k.lease.term()
	tenure, state, err := k.owner.Create(ctx, rules)
	if err != nil {
		if !store.Refused(err) {
			k.want([]string{tenure.TableID}) // It may have committed all the same.
		}
		return nil, err
	}
	return k.start(ctx, tenure, term, state, nil), nil
}

func (k *Keeper) want(tableIDs []string) {
	k.mu.Lock()
	defer k.mu.Unlock()
	for _, id := range tableIDs {
		if _, known := k.wanted[id]; !known && k.rooms[id] == nil {
			k.wanted[id] = reload{}
		}
	}
}

// adopt loads the wanted tables and those that nobody attends. It runs on one goroutine at a time.
func (k *Keeper) adopt(ctx context.Context) error {
	listing, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	unattended, err := k.owner.Unattended(listing)
	if err != nil {
		return err
	}
	k.want(unattended)

	k.mu.Lock()
	due := maps.Clone(k.wanted)
	maps.DeleteFunc(due, func(_ string, r reload) bool { return time.Now().Before(r.notBefore) })
	k.mu.Unlock()

	var loads errgroup.Group
	loads.SetLimit(loadsAtOnce)
	for id, r := range due {
		loads.Go(func() error { k.load(ctx, id, r.fault); return nil })
	}
	return loads.Wait()
}

func (k *Keeper) load(ctx context.Context, tableID string, fault error) {
	k.claiming.RLock()
	defer k.claiming.RUnlock()
	if k.Stopping() {
		return
	}
	ctx, cancel := context.WithTimeout(ctx, databaseTimeout)
	defer cancel()
	ctx, span := telemetry.Start(ctx, "table.reconstruction", telemetry.TableID.String(tableID))
	term := k.lease.term()
	tenure, state, err := k.owner.Load(ctx, tableID)
	defer telemetry.End(span, err)
	if err == nil {
		span.SetAttributes(restoredSeats(state)...)
		k.start(ctx, tenure, term, state, fault)
		return
	}
	k.mu.Lock()
	defer k.mu.Unlock()
	if errors.Is(err, store.ErrOwnedElsewhere) || errors.Is(err, store.ErrClosed) || errors.Is(err, store.ErrNotFound) {
		delete(k.wanted, tableID)
		return
	}
	k.options.Log.Error("cannot load a table", "table_id", tableID, "error", err)
	k.wanted[tableID] = reload{time.Now().Add(reloadPause), fault}
}

// restoredSeats counts the seats that outlive a rebuild, and those of them that can be dealt in.
func restoredSeats(state table.State) []attribute.KeyValue {
	restored, seated := 0, 0
	for _, s := range state.Seats {
		if s.State != protocol.StateReserved {
			restored++
		}
		if s.State == protocol.StateSeated {
			seated++
		}
	}
	return []attribute.KeyValue{attribute.Int("seats_restored", restored), attribute.Int("engine_seated", seated)}
}

// start returns once the room has published its roster and released its reservations. term is the
// lease's from before the table was claimed.
func (k *Keeper) start(ctx context.Context, tenure *store.Tenure, term int, state table.State, fault error) *Room {
	life, stop := context.WithCancelCause(context.Background())
	r := &Room{
		tenure: tenure, host: k.host, lease: k.lease, log: k.options.Log.With("table_id", state.ID, "epoch", tenure.Epoch),
		inbox: make(chan request, inboxSize), stop: stop, stopped: life.Done(),
		waiting: map[table.Ticket]request{}, stored: make(chan table.Stored, 1), wake: time.NewTimer(0),
	}
	var first table.Command = table.Tick{}
	if fault != nil {
		first = table.Break{Cause: fault}
	}
	build := func() *table.Table { return table.New(state, k.options.Timing, cryptoEntropy{}, time.Now()) }

	k.mu.Lock()
	k.rooms[state.ID] = r
	delete(k.wanted, state.ID)
	k.running.Go(func() { k.retire(r, r.run(life, term, build, first), fault != nil) })
	k.mu.Unlock()

	r.log.Info("table loaded", "seats", len(state.Seats), "status", state.Status)
	telemetry.Rooms.Add(ctx, 1)
	Do(ctx, r, table.Settle{})
	return r
}

// retire follows a room's end. A table that is still live is rebuilt from the database, and frozen
// if its logic panicked: a fault stops one table, never the process.
func (k *Keeper) retire(r *Room, cause error, faultedBefore bool) {
	k.host.Withdraw(r, cause == nil) // First, so that whoever is refused below can see why.
	r.stop(cause)
	r.refuseRest()
	telemetry.Rooms.Add(context.Background(), -1)

	k.mu.Lock()
	defer k.mu.Unlock()
	delete(k.rooms, r.ID())
	if cause == nil || errors.Is(cause, ErrStopping) {
		return
	}
	r.log.Error("room stopped", "error", cause)
	var again reload
	if errors.Is(cause, errPanicked) {
		again.fault = cause
	}
	if faultedBefore {
		again.notBefore = time.Now().Add(reloadPause)
	}
	k.wanted[r.ID()] = again
	k.Nudge()
}

func (k *Keeper) loaded() []*Room {
	k.mu.Lock()
	defer k.mu.Unlock()
	return slices.Collect(maps.Values(k.rooms))
}

func (k *Keeper) stopLoading() []*Room {
	k.mu.Lock()
	k.stopping = true
	k.mu.Unlock()
	k.claiming.Lock()
	defer k.claiming.Unlock()
	return k.loaded()
}

// Drain lets every hand finish and releases the tables. It returns how many were not released
// when ctx ended: their hands will be void.
func (k *Keeper) Drain(ctx context.Context) (unfinished int) {
	rooms := k.stopLoading()
	answers := make(chan table.Answer, len(rooms))
	for _, r := range rooms {
		go func() { answers <- Do(ctx, r, table.Drain{}) }()
	}
	for range rooms {
		if a := <-answers; a.Refusal != nil {
			unfinished++
		}
	}
	return unfinished
}

// Close stops every room at once.
func (k *Keeper) Close() {
	for _, r := range k.stopLoading() {
		r.stop(ErrStopping)
	}
	k.running.Wait()
}

// Resign gives up the lease, once the rooms have stopped and [Keeper.KeepLease] has returned.
func (k *Keeper) Resign() {
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	_ = k.owner.Resign(ctx) // If this fails, the lease runs out by itself.
	k.owner.Close()
}
