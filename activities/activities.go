// Package activities is the workflows' effects: on the store, on a bank, and on the rooms, which it
// reaches through their gateways. Every activity is safe to run twice.
package activities

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"time"

	"go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp"
	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/temporal"

	"github.com/pitboss-poker/pitboss/internal/admin"
	"github.com/pitboss-poker/pitboss/internal/bank"
	"github.com/pitboss-poker/pitboss/internal/config"
	"github.com/pitboss-poker/pitboss/internal/store"
	"github.com/pitboss-poker/pitboss/workflows"
)

// Activities has one exported method for each activity.
type Activities struct {
	store      *store.Store
	banks      map[string]bank.Bank
	serviceKey string
	defaults   admin.Settings
	http       *http.Client
	log        *slog.Logger
	// checkLife is how long a solvency check counts.
	checkLife time.Duration
}

// New returns the activities of a worker that has those banks, by name.
func New(s *store.Store, banks map[string]bank.Bank, settings config.Process, log *slog.Logger) *Activities {
	// A transport of its own ignores proxy settings, which would hand the key to a proxy.
	transport := otelhttp.NewTransport(&http.Transport{MaxIdleConnsPerHost: callsAtOnce, IdleConnTimeout: time.Minute})
	return &Activities{
		store: s, banks: banks, serviceKey: settings.ServiceKey, defaults: settings.Defaults(), log: log,
		http:      &http.Client{Transport: transport, Timeout: gatewayTimeout},
		checkLife: checkLife(settings.SweepInterval),
	}
}

// notYet has an activity tried again, without counting as a fault.
func notYet(format string, args ...any) error { return retryAfter(0, fmt.Sprintf(format, args...)) }

// notSoon is notYet for a wait that can last a day, in which every try would leave a span.
func notSoon(ctx context.Context, format string, args ...any) error {
	const triesPerStep, longestPause = 10, 30 * time.Second
	pause := time.Duration(activity.GetInfo(ctx).Attempt/triesPerStep) * time.Second
	return retryAfter(min(pause, longestPause), fmt.Sprintf(format, args...))
}

// retryAfter leaves a pause of 0 to the workflow's retry policy.
func retryAfter(pause time.Duration, why string) error {
	return temporal.NewApplicationErrorWithOptions(why, workflows.WaitingErrorType,
		temporal.ApplicationErrorOptions{Category: temporal.ApplicationErrorCategoryBenign, NextRetryDelay: pause})
}

func isNotYet(err error) bool {
	failure, ok := errors.AsType[*temporal.ApplicationError](err)
	return ok && failure.Type() == workflows.WaitingErrorType
}
