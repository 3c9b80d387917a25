package phh_test

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/pitboss-poker/pitboss/internal/phh"
)

// outline gives a line for each hand and for each fault of the file.
func outline(text string) []string {
	var lines []string
	for result, err := range phh.Replay(strings.NewReader(text)) {
		if err != nil {
			lines = append(lines, "file: "+err.Error())
		} else {
			lines = append(lines, "hand: "+describe(result))
		}
	}
	return lines
}

func TestOtherFormatsAreNamedAndAreNoHands(t *testing.T) {
	const stars = "PokerStars Hand #1:  Hold'em No Limit ($0.05/$0.10)\r\nSeat 1: a ($10.00 in chips)\r\n[Ks]\r\n"
	for _, c := range []struct{ text, want string }{
		{"\uFEFF\r\n" + stars, "this is PokerStars' own text, not PHH"},
		{strings.Repeat(strings.Replace(stars, "[Ks]", "", 1), 60_000), "this is PokerStars' own text, not PHH"},
		{"Full Tilt Poker Game #1: Table A\n", "Full Tilt's own text"},
		{"Stage #1: Holdem  No Limit $1\n", "Absolute Poker's own text"},
		{"***** History for hand R5-1 *****\n", "Ongame's own text"},
		{"Game #1 starts.\n***** Hand History for Game 1 *****\n", "PartyPoker's own text"},
		{"<?xml version=\"1.0\"?>\n<session sessioncode=\"1\">\n", "iPoker's own XML"},
		{"Poker Hand #HD1: Hold'em No Limit\nSeat 1: a (500 in chips)\n", "a poker room's own text"},
		{"# a match\nSTATE:0:f:AsKs|2c2d:50|-50:a|b\n", "an ACPC match log"},
		{"\n{\"variant\": \"NT\"}\n", "line 2 is not PHH"},
		{"\x89PNG\r\n\x1a\n", "line 1 is not PHH"},
	} {
		got := outline(c.text)
		if len(got) != 1 || !strings.HasPrefix(got[0], "file: ") || !strings.Contains(got[0], c.want) {
			t.Errorf("%.40q: got %q, want one fault of the file with %q", c.text, got, c.want)
		}
	}
}

func TestATitleDoesNotHideTheHandsBelowIt(t *testing.T) {
	want := []string{
		`file: line 1 is not PHH: "Friday's game" is neither a hand's field, a [section] nor a # comment`,
		"hand: exact",
	}
	got := outline("Friday's game\n[1]\n" + showdown)
	if !slices.Equal(got, want) {
		t.Fatalf("got %q, want %q", got, want)
	}
}

func TestJoinedFilesAreToldHowToPartTheirHands(t *testing.T) {
	wantVerdict(t, showdown+showdown, "line 10: key variant is already defined; in a file of several hands")
}

// It is not parallel, since it counts what the whole process allocates.
func TestMemoryFollowsTheSizeOfAHand(t *testing.T) {
	name := strings.Repeat("a", 200_000)
	keys := func(count int, separator string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, "k%d=1%s", i, separator)
		}
		return text.String()
	}
	for _, c := range []struct{ shape, extra, want string }{
		{"keys under a long name", "[_" + name + "]\n" + keys(5000, "\n"), "exact"},
		{"keys inside a long name", "_" + name + " = {" + keys(5000, ",") + "z=1}", "exact"},
		{"keys under a deep name", "[_" + strings.Repeat("a.", 4000) + "a]\n" + keys(4000, "\n"), "exact"},
		{"deep tables", "_a = " + strings.Repeat("{a=", 4000) + "1" + strings.Repeat("}", 4000), "exact"},
		{"deep arrays", "_a = " + strings.Repeat("[", 9000) + strings.Repeat("]", 9000), "exact"},
		{"a long name twice", "_" + name + "=1\n_" + name + "=2", "not valid TOML at line 11"},
		{"too many keys", keys(100_000, "\n"), "too many keys"},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := outline(showdown + c.extra)
		runtime.ReadMemStats(&after)
		if len(got) != 1 || !strings.Contains(got[0], c.want) || len(got[0]) > 300 {
			t.Errorf("%s: got %.400q, want one short line with %q", c.shape, got, c.want)
		}
		allocated := after.TotalAlloc - before.TotalAlloc
		if allocated > 16<<20 {
			t.Errorf("%s: %d KiB of text took %d MiB", c.shape, len(c.extra)>>10, allocated>>20)
		}
	}
}
