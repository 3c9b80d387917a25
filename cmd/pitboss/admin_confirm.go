package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/pitboss-poker/pitboss/internal/admin"
)

var errNotConfirmed = errors.New("nothing was done")

// irreversible is part of each command that cannot be undone. At a terminal the command says what it
// is about to do, and waits for a yes. A script is not asked.
type irreversible struct {
	Yes bool `short:"y" help:"Do not ask first at a terminal."`
}

func (i irreversible) asks() bool { return !i.Yes && term.IsTerminal(int(os.Stdin.Fd())) }

// confirm asks on standard error, so that --json still prints nothing but the answer.
func (i irreversible) confirm(ctx context.Context, format string, args ...any) error {
	if !i.asks() {
		return nil
	}
	fmt.Fprint(os.Stderr, printable(fmt.Sprintf(format, args...)), "\nThis cannot be undone. Go ahead? [y/N] ")
	// The read is left behind if Ctrl-C ends the wait.
	typed := make(chan string, 1)
	go func() {
		line, _ := bufio.NewReader(os.Stdin).ReadString('\n') // The end of the input is a no.
		typed <- strings.ToLower(strings.TrimSpace(line))
	}()
	select {
	case answer := <-typed:
		if answer == "y" || answer == "yes" {
			return nil
		}
	case <-ctx.Done():
	}
	return errNotConfirmed
}

// confirmClosing names the table and its players, since one id looks much like another.
func (i irreversible) confirmClosing(ctx context.Context, a *adminCommand, which oneTable) error {
	if !i.asks() {
		return nil
	}
	t, err := fetch[admin.Table](ctx, a, request{method: http.MethodGet, path: which.path("")})
	if err != nil {
		return err
	}
	var stacks []admin.Share
	for _, seat := range t.Seats {
		stacks = append(stacks, admin.Share{Name: seat.Name, Amount: seat.Stack})
	}
	if len(stacks) == 0 {
		return i.confirm(ctx, "Close %q, which is %s and has no players.", t.Name, statusOf(t.TableInfo))
	}
	return i.confirm(ctx, "Close %q, which is %s and seats %s.", t.Name, statusOf(t.TableInfo), sharesOf(stacks))
}
