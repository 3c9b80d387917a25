package checks

// jam is a write or a payment of one table that fails for ever.
type jam struct {
	tableID, what   string
	alarmed, closed bool
}

// Jammed notes that a write or a payment of the table has failed, and always will. By the end of the
// run there must have been an [Witness.Alarmed] for the table, and then a [Witness.Closed].
func (w *Witness) Jammed(tableID, what string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.jamOf(tableID) == nil {
		w.jams = append(w.jams, &jam{tableID: tableID, what: what})
	}
}

// Alarmed notes an alarm that names the table. It reports whether a jam explains it.
func (w *Witness) Alarmed(tableID string) (explained bool) {
	w.mu.Lock()
	defer w.mu.Unlock()
	j := w.jamOf(tableID)
	if j != nil && !j.closed {
		j.alarmed = true
	}
	return j != nil
}

// Closed notes that the table is closed, with no seat or payment left, though its jam was never lifted.
func (w *Witness) Closed(tableID string) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if j := w.jamOf(tableID); j != nil {
		j.closed = true
	}
}

func (w *Witness) jamOf(tableID string) *jam {
	for _, j := range w.jams {
		if j.tableID == tableID {
			return j
		}
	}
	return nil
}

func (w *Witness) checkJams() {
	for _, j := range w.jams {
		switch {
		case !j.alarmed:
			w.report(WayOut, "at table %s %s fails for ever, and no alarm said so while it was open", j.tableID, j.what)
		case !j.closed:
			w.report(WayOut, "at table %s %s fails for ever, and the table cannot be concluded", j.tableID, j.what)
		}
	}
}
