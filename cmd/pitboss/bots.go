package main

import (
	"context"
	"fmt"
	"os"

	"golang.org/x/term"

	"github.com/pitboss-poker/pitboss/internal/bots"
)

const maxBots = 10_000

type botsCommand struct {
	URL   string `help:"The server, such as http://127.0.0.1:8080." placeholder:"URL" required:""`
	Count int    `help:"How many bots to register and run." placeholder:"N" required:""`
	Hands int    `help:"Stop once every bot has played this many hands. Without it, play until Ctrl-C." placeholder:"N"`
}

func (c *botsCommand) Run(ctx context.Context) error {
	if c.Count < 1 || c.Count > maxBots {
		return fmt.Errorf("--count must be from 1 to %d, not %d", maxBots, c.Count)
	}
	if c.Hands < 0 {
		return fmt.Errorf("--hands must be 0 or more, not %d", c.Hands)
	}
	return bots.Fleet{
		URL: c.URL, Count: c.Count, Hands: c.Hands,
		Progress: os.Stderr, Terminal: term.IsTerminal(int(os.Stderr.Fd())), Results: os.Stdout,
	}.Run(ctx)
}
