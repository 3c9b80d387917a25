package table

import (
	"sync"

	"github.com/pitboss-poker/pitboss/protocol"
)

// maxPooledText keeps the workspace of a long resync out of the pool.
const maxPooledText = 64 << 10

// workspace is the memory of one step's deliveries. Tables share a pool of them, since frames
// would otherwise be two thirds of all that a gateway allocates.
type workspace struct {
	deliveries []Delivery
	text       []byte
	scratch    [2 * packBytes]byte
}

var workspaces = sync.Pool{New: func() any { return new(workspace) }}

// Recycle lets later steps reuse the memory of the deliveries and their frames. Calling it is optional.
func (o *Output) Recycle() {
	if w := o.workspace; cap(w.text) <= maxPooledText {
		clear(o.Deliveries)
		w.deliveries, w.text = o.Deliveries[:0], w.text[:0]
		workspaces.Put(w)
	}
	o.Deliveries, o.workspace = nil, nil
}

// frame takes the workspace's text with one more frame at its end, and returns that frame. Whatever
// keeps it past this step must copy it.
func (w *workspace) frame(text []byte) []byte {
	start := len(w.text)
	w.text = text
	return text[start:len(text):len(text)]
}

func (t *Table) encode(m protocol.Message) []byte {
	w := t.out.workspace
	text, err := protocol.Append(w.text, m)
	if err != nil {
		panic(err) // The server's messages hold nothing that JSON cannot.
	}
	return w.frame(text)
}

// stateEncoder is good until the next one is made, or an event is published.
func (t *Table) stateEncoder(public *protocol.TableState) protocol.StateEncoder {
	return protocol.NewStateEncoder(t.out.workspace.scratch[:], public)
}

func (t *Table) encodeState(encoder protocol.StateEncoder, own *protocol.TableState) []byte {
	return t.out.workspace.frame(encoder.Append(t.out.workspace.text, own))
}

func (t *Table) beginOutput() {
	w := workspaces.Get().(*workspace)
	t.out = Output{Deliveries: w.deliveries, workspace: w}
}
