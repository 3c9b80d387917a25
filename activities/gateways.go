package activities

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/pitboss-poker/pitboss/internal/store"
)

const (
	gatewayTimeout = 5 * time.Second
	callsAtOnce    = 32
)

// errConflict is a gateway's 409: the table is in no state for that.
var errConflict = errors.New("409 Conflict")

// askRoom posts to a route of the table, on whichever gateway owns it.
func (a *Activities) askRoom(ctx context.Context, tableID, route string, body any) error {
	return a.post(ctx, tableID, "/internal/tables/"+tableID+route, body, nil)
}

// post reads the answer into result, unless that is nil.
func (a *Activities) post(ctx context.Context, tableID, path string, body, result any) error {
	gateway, err := a.store.GatewayURL(ctx, tableID)
	if errors.Is(err, store.ErrNotFound) {
		return fmt.Errorf("table %s is waiting for a gateway", tableID)
	} else if err != nil {
		return err
	}
	payload, err := json.Marshal(body)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, gateway+path, bytes.NewReader(payload))
	if err != nil {
		return err
	}
	request.Header.Set("X-Service-Key", a.serviceKey)
	response, err := a.http.Do(request)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	detail, _ := io.ReadAll(io.LimitReader(response.Body, 4096))
	switch {
	case response.StatusCode < http.StatusMultipleChoices && result != nil:
		return json.Unmarshal(detail, result)
	case response.StatusCode < http.StatusMultipleChoices:
		return nil
	case response.StatusCode == http.StatusConflict:
		return fmt.Errorf("table %s: %w: %s", tableID, errConflict, detail)
	default:
		return fmt.Errorf("table %s: %s answered %s: %s", tableID, gateway, response.Status, detail)
	}
}
