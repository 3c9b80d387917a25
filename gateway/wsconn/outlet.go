package wsconn

import (
	"errors"
	"net"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	writeTimeout = 10 * time.Second
	// controlBytes is the room above the limit for pongs and a close frame.
	controlBytes = 4 << 10
	// longestHold is how long frames that can wait do so for the next write.
	longestHold = 20 * time.Millisecond
	// maxPooledBytes keeps the buffer of a long backlog out of the pool.
	maxPooledBytes = 32 << 10
)

var (
	errOverflow = errors.New("too many bytes went unread")
	buffers     = sync.Pool{New: func() any { return new([]byte) }}
	backlogs    atomic.Int64
)

// QueuedBytes is how much all of the process's sockets have that their other ends are slow to take.
func QueuedBytes() int64 { return backlogs.Load() }

// outlet is the connection under a WebSocket, whose writes never wait. What the kernel takes at
// once goes out on the caller's goroutine, which costs far less than waking another. Only a socket
// with a backlog has a writer of its own.
type outlet struct {
	net.Conn
	raw   syscall.RawConn
	limit int
	// writeNow is kept, since making it for each write would allocate.
	writeNow func(fd uintptr) bool

	mu sync.Mutex
	// queue is nil while it is empty.
	queue  *[]byte
	corked bool
	// While held is set, the queue waits for the next write or for release.
	held    bool
	release *time.Timer
	// backlog is what was left for the writer, and has not been written.
	backlog int
	taken   int
	err     error
}

func newOutlet(conn net.Conn, limit int) (*outlet, error) {
	socket, ok := conn.(syscall.Conn)
	if !ok {
		return nil, errors.New("the connection is not a socket")
	}
	raw, err := socket.SyscallConn()
	o := &outlet{Conn: conn, raw: raw, limit: limit}
	o.writeNow = func(fd uintptr) bool {
		o.taken, _ = syscall.Write(int(fd), *o.queue) // The writer meets any failure again.
		return true
	}
	return o, err
}

// SetWriteDeadline does nothing, since no write waits.
func (*outlet) SetWriteDeadline(time.Time) error { return nil }

func (o *outlet) SetDeadline(at time.Time) error { return o.SetReadDeadline(at) }

func (o *outlet) Write(p []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.err == nil && o.backlog > o.limit+controlBytes {
		o.fail(errOverflow)
	}
	if o.err != nil {
		return 0, o.err
	}
	if o.queue == nil {
		o.queue = buffers.Get().(*[]byte)
	}
	*o.queue = append(*o.queue, p...)
	if o.backlog > 0 {
		o.addBacklog(len(p))
	} else if !o.corked {
		o.flush()
	}
	return len(p), nil
}

// cork gathers writes until uncork. It reports false, and does not, if that many bytes are too many.
func (o *outlet) cork(bytes int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.corked = o.backlog+bytes <= o.limit
	return o.corked
}

// uncork writes what was gathered. With hold, that may wait for the next write.
func (o *outlet) uncork(hold bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch o.corked = false; {
	case o.queue == nil || o.backlog > 0:
	case !hold || len(*o.queue) > maxPooledBytes/2:
		o.flush()
	case o.release == nil:
		o.held, o.release = true, time.AfterFunc(longestHold, o.endHold)
	case !o.held:
		o.held = true
		o.release.Reset(longestHold)
	}
}

func (o *outlet) endHold() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.held {
		o.flush()
	}
}

// flush needs the lock, and no backlog.
func (o *outlet) flush() {
	if o.held {
		o.held = false
		o.release.Stop()
	}
	o.taken = 0
	_ = o.raw.Write(o.writeNow)
	if rest := (*o.queue)[max(o.taken, 0):]; len(rest) > 0 {
		*o.queue = rest
		o.addBacklog(len(rest))
		go o.drain()
		return
	}
	if cap(*o.queue) <= maxPooledBytes {
		*o.queue = (*o.queue)[:0]
		buffers.Put(o.queue)
	}
	o.queue = nil
}

func (o *outlet) addBacklog(bytes int) {
	o.backlog += bytes
	backlogs.Add(int64(bytes))
}

func (o *outlet) drain() {
	o.mu.Lock()
	defer o.mu.Unlock()
	for o.queue != nil && o.err == nil {
		bytes := *o.queue
		o.queue = nil
		o.mu.Unlock()
		_ = o.Conn.SetWriteDeadline(time.Now().Add(writeTimeout)) // If it fails, so does the write.
		_, err := o.Conn.Write(bytes)
		_ = o.Conn.SetWriteDeadline(time.Time{})
		o.mu.Lock()
		if o.addBacklog(-len(bytes)); err != nil {
			o.fail(err)
		}
	}
	o.queue = nil
	o.addBacklog(-o.backlog)
}

// fail needs the lock. Closing ends the socket's reader too.
func (o *outlet) fail(err error) {
	o.err = err
	_ = o.Close()
}
