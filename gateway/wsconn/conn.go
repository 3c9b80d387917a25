// Package wsconn is a WebSocket that nobody has to wait for: it has one reader, one writer, and a
// bounded queue in front of the writer.
package wsconn

import (
	"sync"
	"time"

	"github.com/gorilla/websocket"

	"github.com/pitboss-poker/pitboss/protocol"
)

const (
	writeTimeout = 10 * time.Second
	// closeGrace is how long a closing socket may take to send what is queued and hear back.
	closeGrace = time.Second
	// silentPings is how many ping intervals a socket may stay silent.
	silentPings = 3
)

// Limits bound a socket.
type Limits struct {
	// FrameBytes is the largest frame that is read.
	FrameBytes int64
	// QueuedBytes is how far the other end may fall behind before it is dropped.
	QueuedBytes  int
	PingInterval time.Duration
}

// Conn is safe for concurrent use.
type Conn struct {
	ws      *websocket.Conn
	limits  Limits
	pending chan struct{}

	mu          sync.Mutex
	queue       [][]byte
	queuedBytes int
	// closing is the payload of the close frame. Once it is set, nothing more is queued.
	closing []byte
}

// New wraps a socket. Nothing is sent until [Conn.Serve].
func New(ws *websocket.Conn, limits Limits) *Conn {
	ws.SetReadLimit(limits.FrameBytes)
	return &Conn{ws: ws, limits: limits, pending: make(chan struct{}, 1)}
}

// Send queues a frame and never waits. A socket that has fallen too far behind is dropped.
func (c *Conn) Send(frame []byte) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closing != nil:
	case c.queuedBytes+len(frame) > c.limits.QueuedBytes:
		c.queue = nil
		c.beginClose(protocol.CloseTooSlow, "too many frames went unread")
	default:
		c.queue, c.queuedBytes = append(c.queue, frame), c.queuedBytes+len(frame)
		c.wakeWriter()
	}
}

// Close sends what is queued and then a close frame. It never waits.
func (c *Conn) Close(code int, reason string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.closing == nil {
		c.beginClose(code, reason)
	}
}

func (c *Conn) beginClose(code int, reason string) {
	c.closing = websocket.FormatCloseMessage(code, reason)
	c.wakeWriter()
	time.AfterFunc(closeGrace, func() { _ = c.ws.Close() })
}

func (c *Conn) wakeWriter() {
	select {
	case c.pending <- struct{}{}:
	default:
	}
}

// Closing reports whether the socket has begun to close.
func (c *Conn) Closing() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.closing != nil
}

// Serve hands each frame to receive, and returns when the socket has ended.
func (c *Conn) Serve(receive func(frame []byte)) {
	readerDone := make(chan struct{})
	defer close(readerDone)
	defer func() { _ = c.ws.Close() }()
	go func() {
		if err := c.writeUntil(readerDone); err != nil {
			_ = c.ws.Close() // Ends the read below.
		}
	}()

	expectLife := func(string) error { return c.ws.SetReadDeadline(time.Now().Add(silentPings * c.limits.PingInterval)) }
	c.ws.SetPongHandler(expectLife)
	for expectLife("") == nil {
		_, frame, err := c.ws.ReadMessage()
		if err != nil {
			return
		}
		if !c.Closing() {
			receive(frame)
		}
	}
}

func (c *Conn) writeUntil(readerDone <-chan struct{}) error {
	pings := time.NewTicker(c.limits.PingInterval)
	defer pings.Stop()
	for {
		select {
		case <-readerDone:
			return nil
		case <-pings.C:
			if err := c.write(websocket.PingMessage, nil); err != nil {
				return err
			}
		case <-c.pending:
			if closed, err := c.flush(); closed || err != nil {
				return err
			}
		}
	}
}

func (c *Conn) flush() (closed bool, err error) {
	c.mu.Lock()
	frames, bytes, closing := c.queue, c.queuedBytes, c.closing
	c.queue = nil
	c.mu.Unlock()

	for _, frame := range frames {
		if err := c.write(websocket.TextMessage, frame); err != nil {
			return false, err
		}
	}
	if closing != nil {
		return true, c.write(websocket.CloseMessage, closing)
	}
	// Frames count against the cap until they are written.
	c.mu.Lock()
	defer c.mu.Unlock()
	c.queuedBytes -= bytes
	return false, nil
}

func (c *Conn) write(kind int, payload []byte) error {
	if err := c.ws.SetWriteDeadline(time.Now().Add(writeTimeout)); err != nil {
		return err
	}
	return c.ws.WriteMessage(kind, payload)
}
