// Package workflows holds Pitboss's Temporal workflows. The code is deterministic: every effect
// is an activity, named here and implemented in package activities.
//
// PostgreSQL holds the truth, so a workflow keeps none of its own. It sleeps until a stored
// deadline or a wake signal, and then asks again. Starting one twice, late or from scratch is
// harmless.
//
// A change to the commands that a released workflow issues goes behind workflow.GetVersion.
package workflows

// TaskQueue serves the windows, the payments and the sweeps.
const TaskQueue = "pitboss"

// WakeSignal makes a workflow look at the database again. It carries nothing.
const WakeSignal = "wake"
