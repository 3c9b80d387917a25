package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/pitboss-poker/pitboss/internal/phh"
)

type replayCommand struct {
	Files []string `arg:"" help:"Hand histories in the PHH format (.phh, .phhs)." name:"file"`
}

// Run ends through Exit, not an error, so that the tally is the last line whatever the outcome.
func (c *replayCommand) Run(ctx context.Context, cli *kong.Context) error {
	tally := replayTally{out: cli.Stdout}
	for _, path := range c.Files {
		err := tally.replayFile(ctx, path)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			tally.unreadable++
			tally.say("%s: %v", path, err)
		}
	}
	if tally.uncompared > 0 {
		tally.say("no finishing_stacks in %d of the hands: only their actions were checked", tally.uncompared)
	}
	tally.say("%d hands, %d mismatched", tally.hands, tally.mismatched)
	if tally.mismatched > 0 || tally.unreadable > 0 {
		cli.Exit(1)
	}
	return nil
}

type replayTally struct {
	out                                       io.Writer
	hands, mismatched, uncompared, unreadable int
}

func (t *replayTally) replayFile(ctx context.Context, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()

	before := t.hands
	for result, err := range phh.Replay(file) {
		if err != nil || ctx.Err() != nil {
			return err
		}
		t.hands++
		switch {
		case result.Err != nil:
			t.mismatched++
			t.say("%s:%d: hand %s: %v", path, result.Line, result.Name, result.Err)
		case !result.Compared:
			t.uncompared++
		}
	}
	if t.hands == before {
		t.say("%s: no hands", path)
	}
	return nil
}

func (t *replayTally) say(format string, args ...any) {
	fmt.Fprintf(t.out, format+"\n", args...)
}
