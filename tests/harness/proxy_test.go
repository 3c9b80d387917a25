package harness_test

import (
	"errors"
	"io"
	"net"
	"os"
	"testing"
	"time"

	"github.com/pitboss-poker/pitboss/tests/harness"
)

// echoProxy returns a proxy in front of a server that repeats what it hears.
func echoProxy(t *testing.T) *harness.Proxy {
	listener, err := net.Listen("tcp", harness.FreeAddress(t))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				defer conn.Close()
				_, _ = io.Copy(conn, conn)
			}()
		}
	}()
	return harness.NewProxy(t, listener.Addr().String())
}

func dial(t *testing.T, proxy *harness.Proxy) net.Conn {
	conn, err := net.Dial("tcp", proxy.Address())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

// exchange sends text, and returns the next byte to come back.
func exchange(conn net.Conn, text string, limit time.Duration) (string, error) {
	answer := make([]byte, 1)
	_, writeErr := io.WriteString(conn, text)
	deadlineErr := conn.SetReadDeadline(time.Now().Add(limit))
	n, readErr := conn.Read(answer)
	return string(answer[:n]), errors.Join(writeErr, deadlineErr, readErr)
}

func wantEcho(t *testing.T, conn net.Conn, send, want string) {
	t.Helper()
	if got, err := exchange(conn, send, harness.Patience); got != want {
		t.Fatalf("got %q, %v; want %q", got, err, want)
	}
}

func wantBroken(t *testing.T, conn net.Conn) {
	t.Helper()
	if got, err := exchange(conn, "x", harness.Patience); err == nil || errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("got %q, %v; want a broken connection", got, err)
	}
}

func TestProxyStallLosesNothing(t *testing.T) {
	t.Parallel()
	proxy := echoProxy(t)
	conn := dial(t, proxy)
	wantEcho(t, conn, "a", "a")
	proxy.Stall()
	if got, err := exchange(conn, "b", 100*time.Millisecond); !errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("got %q, %v through a stalled proxy", got, err)
	}
	proxy.Resume()
	wantEcho(t, conn, "c", "b")
}

func TestProxyCutAndRefuse(t *testing.T) {
	t.Parallel()
	proxy := echoProxy(t)
	for _, breakAll := range []func(){proxy.Cut, proxy.Refuse} {
		conn := dial(t, proxy)
		wantEcho(t, conn, "a", "a")
		breakAll()
		wantBroken(t, conn)
	}
	wantBroken(t, dial(t, proxy))
	proxy.Resume()
	wantEcho(t, dial(t, proxy), "b", "b")
}
