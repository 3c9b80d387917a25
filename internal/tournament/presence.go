package tournament

// Presence is how an entrant stood when their table last consulted.
type Presence string

// An outage makes those who were here awaited, until they are back or their time is up.
const (
	Here    Presence = "here"
	Away    Presence = "away"
	Awaited Presence = "awaited"
)

// Roll is what a consultation finds, as far as it bears on who is awaited.
type Roll struct {
	// Interrupted means that the table has just come through an outage.
	Interrupted bool
	// Waiting means that the event is giving players time to return, and that some is left.
	Waiting bool
}

// Next returns an entrant's new presence. One who was away before the outage, or who is sitting
// out, lost nothing by it and is not waited for.
func (r Roll) Next(last Presence, connected, sittingOut bool) Presence {
	switch {
	case connected:
		return Here
	case sittingOut:
		return Away
	case r.Interrupted && last != Away, r.Waiting && last == Awaited:
		return Awaited
	default:
		return Away
	}
}
