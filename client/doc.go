// Package client plays poker on a Pitboss server. A bot is one function from a [Turn] to a [Move];
// [Client.Play] does the rest.
//
// It finds a seat, or the seat that an earlier process left behind. When the connection drops it
// reconnects with backoff, replays what it missed and sends an unanswered action again, so that
// each turn is decided once and each action is applied once. It rebuys after a bust, and asks for
// a new seat when it loses one.
//
// The seat is one that matchmaking offers or, with [Hosted], one at a table made by
// [Client.CreateTable]. [Watch] follows any table as a spectator.
package client
