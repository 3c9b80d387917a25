package table

import (
	"cmp"
	"encoding/json"
	"slices"

	"github.com/klauspost/compress/s2"
)

// packBytes is how much text is compressed at a time.
const packBytes = 8 << 10

// replay keeps the latest public events. As they were sent they would be most of a table's memory,
// so their frames are one run of text, all but the end of which is compressed.
type replay struct {
	kept []keptEvent
	// keptBytes is the size of their frames. The text may begin with some that have been dropped.
	keptBytes, packedBytes int
	packs                  [][]byte
	tail                   []byte
	// lostThrough is the highest number that a public event no longer kept may have had.
	lostThrough int64
}

type keptEvent struct {
	seq      int64
	size     int32
	railOnly bool
}

func (r *replay) keep(e Event, scratch []byte) {
	if len(r.tail)+len(e.Frame) > packBytes && len(r.tail) > 0 {
		r.packs, r.packedBytes, r.tail = append(r.packs, slices.Clone(s2.Encode(scratch, r.tail))), r.packedBytes+len(r.tail), r.tail[:0]
	}
	if cap(r.tail) != packBytes && len(r.tail) == 0 {
		r.tail = make([]byte, 0, packBytes)
	}
	dropped := 0
	for ; dropped < len(r.kept) && (len(r.kept)-dropped >= maxReplayEvents || r.keptBytes+len(e.Frame) > maxReplayBytes); dropped++ {
		r.keptBytes, r.lostThrough = r.keptBytes-int(r.kept[dropped].size), max(r.lostThrough, r.kept[dropped].seq)
	}
	r.kept = append(slices.Delete(r.kept, 0, dropped), keptEvent{e.Seq, int32(len(e.Frame)), e.railOnly})
	r.tail, r.keptBytes = append(r.tail, e.Frame...), r.keptBytes+len(e.Frame)
	for len(r.packs) > 0 {
		oldest, _ := s2.DecodedLen(r.packs[0]) // It was encoded here.
		if r.packedBytes-oldest+len(r.tail) < r.keptBytes {
			break
		}
		r.packs, r.packedBytes = slices.Delete(r.packs, 0, 1), r.packedBytes-oldest
	}
}

// since returns the kept events after seq.
func (r *replay) since(seq int64) []Event {
	first, _ := slices.BinarySearchFunc(r.kept, seq+1, func(e keptEvent, seq int64) int { return cmp.Compare(e.seq, seq) })
	events, text, packs := make([]Event, len(r.kept)-first), slices.Clone(r.tail), r.packs
	for i, e := range slices.Backward(r.kept[first:]) {
		if len(text) == 0 { // No frame spans two packs.
			text, _ = s2.Decode(nil, packs[len(packs)-1])
			packs = packs[:len(packs)-1]
		}
		start := len(text) - int(e.size)
		events[i], text = Event{e.seq, text[start:], e.railOnly}, text[:start]
	}
	return events
}

// frames is since for a socket, with whether those are all the events that there were.
func (r *replay) frames(seq int64) (frames []json.RawMessage, complete bool) {
	frames = []json.RawMessage{}
	for _, e := range r.since(seq) {
		if !e.railOnly {
			frames = append(frames, e.Frame)
		}
	}
	return frames, seq >= r.lostThrough
}
