// Package activities is the workflows' effects. Every activity is safe to run twice.
package activities

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store"
)

const gatewayTimeout = 5 * time.Second

// Activities has one exported method for each activity.
type Activities struct {
	store      *store.Store
	serviceKey string
	http       *http.Client
}

// New returns the activities of a worker.
func New(s *store.Store, serviceKey string) *Activities {
	// A transport of its own ignores proxy settings, which would hand the key to a proxy.
	transport := &http.Transport{MaxIdleConnsPerHost: expiriesAtOnce, IdleConnTimeout: time.Minute}
	return &Activities{store: s, serviceKey: serviceKey, http: &http.Client{Transport: transport, Timeout: gatewayTimeout}}
}

// askRoom posts to a route of the table, on whichever gateway owns it.
func (a *Activities) askRoom(ctx context.Context, tableID, route string) error {
	gateway, err := a.store.OwnerURL(ctx, tableID)
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("table %s is waiting for a gateway", tableID)
	} else if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, gateway+"/internal/tables/"+tableID+route, http.NoBody)
	if err != nil {
		return err
	}
	request.Header.Set("X-Service-Key", a.serviceKey)
	response, err := a.http.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusNoContent {
		detail, _ := io.ReadAll(io.LimitReader(response.Body, 512))
		return fmt.Errorf("table %s: %s answered %s: %s", tableID, gateway, response.Status, detail)
	}
	return nil
}
