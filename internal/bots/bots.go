// Package bots holds the reference bots: the house's, and those of "pitboss bots".
package bots

import (
	"context"
	"log/slog"

	"github.com/pitboss-poker/pitboss/client"
)

// Play runs a house bot until ctx ends, and then returns nil with its seat kept. It outlasts any
// outage of the server, and fails only if its key is refused or taken over, or the URL is wrong.
func Play(ctx context.Context, url, apiKey string, style Style) error {
	c, err := client.New(url, apiKey)
	if err != nil {
		return err
	}
	_, err = c.Play(ctx, client.Bot{Decide: style.decide, KeepSeat: true, Logger: slog.With("bot", style.Name)})
	if ctx.Err() != nil {
		return nil
	}
	return err
}
