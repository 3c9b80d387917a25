// Command pitboss-dev runs Pitboss and everything that it needs on one machine.
package main

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/signal"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/pitboss-poker/pitboss/internal/devstack"
)

type options struct {
	Data        string `default:".pitboss" placeholder:"DIR" help:"Where everything is kept; survives restarts (default: ${default})."`
	Listen      string `default:"127.0.0.1:8080" placeholder:"ADDR" help:"The public listener (default: ${default})."`
	InfraOnly   bool   `help:"Run PostgreSQL and Temporal alone, for running the other processes separately."`
	PostgresBin string `placeholder:"DIR" help:"The folder of PostgreSQL's programs, if not on the PATH or where packages put them."`
}

func main() {
	var opts options
	cli := kong.Parse(&opts,
		kong.Name("pitboss-dev"),
		kong.Description("Runs Pitboss with its own PostgreSQL and Temporal, on this machine."),
	)
	interrupted, restoreSignals := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(interrupted, restoreSignals) // so that a second Ctrl-C does not wait

	cli.FatalIfErrorf(run(interrupted, opts))
	say("Stopped")
}

func run(ctx context.Context, opts options) error {
	// The folder and the public port come first: their faults show at once.
	folder, err := devstack.OpenFolder(opts.Data)
	if err != nil {
		return err
	}
	defer folder.Close()
	var public net.Listener
	if !opts.InfraOnly {
		if public, err = devstack.Listen(opts.Listen); err != nil {
			return fmt.Errorf("cannot listen on %s (choose another address with --listen): %w", opts.Listen, err)
		}
		defer public.Close()
	}

	stack, err := devstack.Start(ctx, folder, devstack.Options{PostgresBin: opts.PostgresBin, Report: say})
	if err != nil {
		if ctx.Err() != nil {
			return nil // a start that the user abandons is no failure
		}
		return err
	}
	defer stack.Stop()

	// Whatever runs on the stack starts here, and so stops before it.

	envPath, err := stack.WriteEnv()
	if err != nil {
		return err
	}
	say("Ready. Press Ctrl-C to stop.")
	say("  Temporal UI  %s", stack.TemporalUIURL)
	say("  Settings     %s", envPath)

	select {
	case <-ctx.Done():
		say("Stopping")
		return nil
	case err := <-stack.Failed():
		return err
	}
}

func say(format string, args ...any) { fmt.Printf(format+"\n", args...) }
