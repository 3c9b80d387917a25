package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"slices"
	"time"

	"github.com/pitboss-poker/pitboss/protocol"
)

var (
	errThrottled  = errors.New("too many connection attempts from this address")
	errNoGreeting = errors.New("the server accepted the socket but did not greet it")
)

// run connects again and again, until the bot has left or connecting cannot help.
func (s *session) run(ctx context.Context) error {
	for {
		err := s.connect(ctx)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err == nil || s.hopeless(err) {
			return err
		}
		if s.leave != staying && !s.seated {
			return nil
		}
		wait := s.reconnectDelay(err)
		s.bot.Logger.Warn("reconnecting", "in", wait.Round(time.Millisecond), "cause", err)

		// Without a seat there is nothing to go back for.
		var leave <-chan struct{}
		if !s.seated {
			leave = s.bot.Leave
		}
		select {
		case <-time.After(wait):
		case <-leave:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// connect serves one connection. It returns nil when the bot has left.
func (s *session) connect(ctx context.Context) error {
	if !s.seated || s.seatWindowOver() {
		if err := s.lookUpSeat(ctx); err != nil {
			return err
		}
	}
	l, err := s.client.dial(ctx)
	if err != nil {
		return err
	}
	defer l.close()

	opened := time.Now()
	err = s.serve(ctx, l)
	if s.greeted && time.Since(opened) >= s.client.timing.healthy {
		s.reconnects.Reset()
	}
	if s.seated {
		s.startRecovery()
	}
	return err
}

// lookUpSeat asks over REST where the player sits.
func (s *session) lookUpSeat(ctx context.Context) error {
	var game protocol.ActiveGameAndEntries
	if err := s.client.request(ctx, http.MethodGet, activeGamePath, nil, &game); err != nil {
		return err
	}
	awaited := s.awaited()
	if awaited != "" && awaited != game.TournamentID && !slices.Contains(game.Entries, awaited) {
		s.leave = leaveConfirmed
		return nil
	}
	if !game.Playing || game.TableID == nil {
		s.recoveryFailed()
		return nil
	}
	s.recoverSeat(*game.TableID, game.Seat)
	if s.mark == 0 && game.StackChips != nil {
		s.tally.stack = *game.StackChips
	}
	return nil
}

func (s *session) hopeless(err error) bool {
	if errors.Is(err, ErrAuthFailed) || errors.Is(err, ErrDisplaced) {
		return true
	}
	// Once the address has worked, any status may be a proxy's while the server restarts.
	return !s.everGreeted && wrongAddress(err)
}

func wrongAddress(err error) bool {
	refusal, refused := errors.AsType[*HTTPError](err)
	return refused && !refusal.busy() && refusal.StatusCode < http.StatusInternalServerError
}

// retryAfter is the wait that a refusal asks for, if any.
func retryAfter(err error) time.Duration {
	if refusal, refused := errors.AsType[*HTTPError](err); refused {
		return min(max(refusal.retryAfter, 0), busyPatience)
	}
	return 0
}

func (s *session) reconnectDelay(err error) time.Duration {
	wait := s.reconnects.NextBackOff() + retryAfter(err)
	if errors.Is(err, errThrottled) {
		wait += s.client.timing.throttled + rand.N(s.client.timing.throttled)
	}
	return wait
}
