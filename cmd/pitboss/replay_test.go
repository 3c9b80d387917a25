package main

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
)

func TestReplayReportsEveryFileAndEndsWithTheTally(t *testing.T) {
	const (
		walk = `variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [50, 50]
actions = ['d dh p1 ????', 'd dh p2 ????', 'p2 f']
`
		good = walk + "finishing_stacks = [51, 49]\n"
	)
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"good.phh":   good,
		"open.phh":   walk,
		"empty.phhs": "",
		"raked.phh":  walk + "winnings = [1.9, 0]\n",
		"room.txt":   "PokerStars Hand #1:  Hold'em No Limit (5/10)\n",
		"mixed.phhs": "[1]\nvariant = 'PO'\n[2]\n" + walk + "finishing_stacks = [49, 51]\n[3]\n" + good,
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	for _, c := range []struct {
		files string
		exit  int
		want  string
	}{
		{"good.phh", 0, "1 hands, 0 mismatched\n"},
		{"empty.phhs", 0, "empty.phhs: no hands\n0 hands, 0 mismatched\n"},
		{"open.phh", 0, "unchecked results in 1 of the hands: no finishing_stacks or winnings, or unknown cards decide; " +
			"only their actions were checked\n1 hands, 0 mismatched\n"},
		{"raked.phh", 0, "rake assumed in 1 of the hands: their winnings are a little below the pots\n1 hands, 0 mismatched\n"},
		{"room.txt", 1, "room.txt: this is PokerStars' own text, not PHH: convert it first, for example with PokerKit\n0 hands, 0 mismatched\n"},
		{"gone.phh good.phh", 1, "gone.phh: open gone.phh: no such file or directory\n1 hands, 0 mismatched\n"},
		{"mixed.phhs good.phh", 1, `mixed.phhs:1: hand 1: the variant is "PO": only no-limit Texas hold'em ("NT") can be replayed
mixed.phhs:3: hand 2: finishing stacks differ: p1 ends with 51 but the file says 49, p2 ends with 49 but the file says 51
4 hands, 2 mismatched
`},
	} {
		var (
			out  strings.Builder
			exit int
		)
		parser := kong.Must(&commands{}, kong.Writers(&out, &out), kong.Exit(func(code int) { exit = code }),
			kong.BindTo(t.Context(), (*context.Context)(nil)))
		cli, err := parser.Parse(strings.Fields("replay " + c.files))
		if err == nil {
			err = cli.Run()
		}
		if err != nil || exit != c.exit || out.String() != c.want {
			t.Errorf("replay %s: error %v, exit %d, output\n%swant exit %d, output\n%s", c.files, err, exit, &out, c.exit, c.want)
		}
	}
}
