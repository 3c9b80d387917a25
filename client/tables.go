package client

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"

	"github.com/pitboss-poker/pitboss/protocol"
)

func tablePath(tableID string) string { return "/api/tables/" + url.PathEscape(tableID) }

// CreateTable makes a hosted table, with the player as its host. Bad settings get an [HTTPError]
// with status 422 that names each field.
func (c *Client) CreateTable(ctx context.Context, settings protocol.NewTable) (protocol.TableInfo, error) {
	body, err := json.Marshal(settings)
	if err != nil {
		return protocol.TableInfo{}, fmt.Errorf("encode the table's settings: %w", err)
	}
	return call[protocol.TableInfo](ctx, c, http.MethodPost, "/api/tables", body)
}

// Table returns a table, whatever its status.
func (c *Client) Table(ctx context.Context, tableID string) (protocol.TableInfo, error) {
	return call[protocol.TableInfo](ctx, c, http.MethodGet, tablePath(tableID), nil)
}

// Tables returns up to 1,000 open tables, the most recently active first.
func (c *Client) Tables(ctx context.Context) ([]protocol.TableInfo, error) {
	list, err := call[protocol.TableList](ctx, c, http.MethodGet, "/api/tables", nil)
	return list.Tables, err
}

// StandUp removes whoever has a seat at a table that the player hosts. The seat is free once its
// hand has ended and its stack is paid.
func (c *Client) StandUp(ctx context.Context, tableID string, seat int) error {
	_, err := call[protocol.GameSeat](ctx, c, http.MethodDelete, fmt.Sprintf("%s/seats/%d", tablePath(tableID), seat), nil)
	return err
}

// Claims returns up to 1,000 of the player's claims: the unpaid ones, and then the newest.
func (c *Client) Claims(ctx context.Context) ([]protocol.Claim, error) {
	list, err := call[protocol.ClaimList](ctx, c, http.MethodGet, "/api/me/claims", nil)
	return list.Claims, err
}

// Redeem has a claim paid, once however often it is called. The claim that it returns is paid, or
// still [protocol.Claim.Redeeming] if the bank is slow.
func (c *Client) Redeem(ctx context.Context, claimID string) (protocol.Claim, error) {
	return call[protocol.Claim](ctx, c, http.MethodPost, "/api/me/claims/"+url.PathEscape(claimID)+"/redeem", nil)
}
