package client

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/pitboss-poker/pitboss/protocol"
)

// closeTimeout is how long a close frame gets to go out, or to come in.
const closeTimeout = 250 * time.Millisecond

// A link is one WebSocket connection, watched by pings.
type link struct {
	conn   *websocket.Conn
	timing timing
	// frames is closed when the link ends, and err then says why.
	frames chan []byte
	err    error

	closing chan struct{}
	workers sync.WaitGroup
}

func (c *Client) dial(ctx context.Context) (*link, error) {
	// The dialer heeds a cancelled context while it connects, but not during the handshake.
	stopWatching := func() bool { return false }
	defer func() { stopWatching() }()
	dialer := websocket.Dialer{
		Proxy:            http.ProxyFromEnvironment,
		HandshakeTimeout: requestTimeout,
		NetDialContext: func(dialCtx context.Context, network, address string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(dialCtx, network, address)
			if err == nil {
				stopWatching = context.AfterFunc(ctx, func() { _ = conn.Close() })
			}
			return conn, err
		},
	}
	conn, response, err := dialer.DialContext(ctx, c.socketURL(), c.header())
	if response != nil {
		defer response.Body.Close()
		if err != nil {
			err = c.refusal(response)
		}
	}
	if err != nil {
		return nil, fmt.Errorf("connect to %s: %w", c.socketURL(), err)
	}
	l := &link{conn: conn, timing: c.timing, frames: make(chan []byte), closing: make(chan struct{})}
	l.workers.Go(l.read)
	l.workers.Go(l.ping)
	return l, nil
}

func (l *link) read() {
	defer close(l.frames)
	alive := func(string) error { return l.conn.SetReadDeadline(time.Now().Add(l.timing.silence)) }
	l.conn.SetPongHandler(alive)
	l.conn.SetReadLimit(maxBodyBytes)
	for {
		_ = alive("") // A broken connection fails the read too.
		_, frame, err := l.conn.ReadMessage()
		if err != nil {
			l.err = explainClose(err)
			return
		}
		select {
		case l.frames <- frame:
		case <-l.closing:
			return
		}
	}
}

func explainClose(err error) error {
	switch {
	case websocket.IsCloseError(err, protocol.CloseAuthFailed):
		return ErrAuthFailed
	case websocket.IsCloseError(err, protocol.CloseDisplaced):
		return ErrDisplaced
	case websocket.IsCloseError(err, protocol.CloseRateLimited):
		return errThrottled
	}
	return fmt.Errorf("connection lost: %w", err)
}

func (l *link) ping() {
	ticker := time.NewTicker(l.timing.ping)
	defer ticker.Stop()
	for {
		select {
		case <-ticker.C:
			// A ping that fails draws no pong, which the reader notices.
			_ = l.conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(l.timing.ping))
		case <-l.closing:
			return
		}
	}
}

// send leaves it to the reader to report a failure. A close frame may be waiting there, and its
// code may forbid reconnecting.
func (l *link) send(m protocol.Message) {
	frame, err := protocol.Encode(m)
	if err == nil {
		_ = l.conn.SetWriteDeadline(time.Now().Add(l.timing.farewell))
		err = l.conn.WriteMessage(websocket.TextMessage, frame)
	}
	if err != nil {
		time.AfterFunc(closeTimeout, func() { _ = l.conn.Close() })
	}
}

func (l *link) close() {
	close(l.closing)
	goodbye := websocket.FormatCloseMessage(websocket.CloseNormalClosure, "")
	_ = l.conn.WriteControl(websocket.CloseMessage, goodbye, time.Now().Add(closeTimeout))
	_ = l.conn.Close()
	l.workers.Wait()
}
