package telemetry

import (
	"go.opentelemetry.io/otel"
	"go.opentelemetry.io/otel/metric"
)

var meter = otel.Meter(scope)

// What the processes count.
var (
	Hands       = must(meter.Int64Counter("pitboss.hands", metric.WithDescription("Hands committed.")))
	Transitions = must(meter.Int64Counter("pitboss.table.transitions", metric.WithDescription("Changes of a table's status.")))
	Rejections  = must(meter.Int64Counter("pitboss.rejections", metric.WithDescription("Coded rejections sent on sockets.")))
	Sockets     = must(meter.Int64UpDownCounter("pitboss.sockets", metric.WithDescription("Players' open sockets.")))
	Rooms       = must(meter.Int64UpDownCounter("pitboss.rooms", metric.WithDescription("Tables that this gateway is running.")))
	WriteTime   = must(meter.Float64Histogram("pitboss.write.duration", metric.WithUnit("s"),
		metric.WithDescription("Time for one attempt at a table's write."),
		metric.WithExplicitBucketBoundaries(.001, .0025, .005, .01, .025, .05, .1, .25, 1, 10)))
)

// must is for instruments, which fail only on a malformed name.
func must[T any](instrument T, err error) T {
	if err != nil {
		panic(err)
	}
	return instrument
}
